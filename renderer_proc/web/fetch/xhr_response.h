#pragma once

#include <functional>
#include <optional>
#include <string>

#include "net/message.h"
#include "net/mime_type.h"
#include "renderer_proc/web/encoding/decode.h"
#include "script/object.h"
#include "script/value.h"

namespace web {

// What an XMLHttpRequest has received so far, and the forms in which script reads it.
class XhrResponse {
 public:
  enum class Type { kDefault, kText, kArrayBuffer, kBlob, kJson, kDocument };

  XhrResponse() = default;
  XhrResponse(net::ResponseHead head, const std::optional<net::MimeType>& override_type);

  const net::ResponseHead& head() const { return head_; }
  size_t size() const { return bytes_.size(); }
  // From Content-Length, if that can be right.
  std::optional<size_t> expected_size() const;
  std::string AllHeaders() const;

  void Append(std::string_view bytes) { bytes_ += bytes; }

  // Decodes only what is new since the last call.
  const std::u16string& Text(bool is_complete);
  // For the types that are not text, once it is complete.
  script::Value ToObject(Type type);
  // responseXML. Only with kDocument is HTML parsed too.
  script::Value ToDocument(Type type);

 private:
  net::ResponseHead head_ = {.status = 0};
  net::MimeType mime_type_;
  std::string bytes_;
  std::optional<Decoder> decoder_;
  size_t decoded_size_ = 0;
  std::u16string text_;
};

// How a page makes a Document of a response; a worker has none. It gives null for bad XML.
struct ResponseParser : script::Object {
  std::function<script::Value(std::string_view markup, const std::string& mime_type)> parse;
};

}  // namespace web
