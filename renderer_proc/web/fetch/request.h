#pragma once

#include "net/message.h"
#include "renderer_proc/web/events/abort_signal.h"
#include "renderer_proc/web/fetch/body.h"

namespace web {

// https://fetch.spec.whatwg.org/#request-class
class Request : public Message {
 public:
  static const script::Interface<Request> kInterface;

  static Request& Create(const script::Value& input, const script::Dictionary& init);
  Request(net::Request request, Headers& headers, AbortSignal* followed_signal)
      : Message(headers), request_(std::move(request)), followed_signal_(followed_signal) {}

  // Without its headers and body, which script can still change.
  const net::Request& request() const { return request_; }
  AbortSignal* followed_signal() const { return followed_signal_; }
  AbortSignal& signal();

  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  void InitializeBody(Request* input, const script::Dictionary& init);
  Request& Clone();

  net::Request request_;
  AbortSignal* followed_signal_;   // The one that script gave, if any.
  AbortSignal* signal_ = nullptr;  // Its own, made when it is first needed.
};

}  // namespace web
