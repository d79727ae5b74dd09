#pragma once

#include "net/message.h"
#include "renderer_proc/web/fetch/body.h"

namespace web {

// https://fetch.spec.whatwg.org/#response-class
class Response : public Message {
 public:
  static const script::Interface<Response> kInterface;

  // One whose headers script cannot change.
  static Response& FromHead(net::ResponseHead head);
  // The headers of `head` are ignored.
  Response(net::ResponseHead head, Headers& headers) : Message(headers), head_(std::move(head)) {}

 private:
  static void Declare(script::Members& members);
  Response& Clone();

  net::ResponseHead head_;
};

}  // namespace web
