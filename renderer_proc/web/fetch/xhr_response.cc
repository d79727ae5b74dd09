#include "renderer_proc/web/fetch/xhr_response.h"

#include "absl/strings/numbers.h"
#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/file/blob.h"

namespace web {

using script::Value;

XhrResponse::XhrResponse(net::ResponseHead head, const std::optional<net::MimeType>& override_type)
    : head_(std::move(head)),
      mime_type_(net::MimeType::Of(head_.headers).value_or(net::MimeType{"text/xml"})) {
  if (!override_type) return;
  mime_type_.essence = override_type->essence;
  if (const auto charset = override_type->parameters.Get("charset")) {
    mime_type_.parameters.Set("charset", *charset);
  }
}

std::optional<size_t> XhrResponse::expected_size() const {
  if (head_.url && head_.url->scheme() == "data") return size();
  size_t length = 0;
  const bool known = absl::SimpleAtoi(head_.headers.Get("Content-Length").value_or(""), &length) &&
                     !head_.headers.Has("Content-Encoding");
  return known && length > 0 && length >= size() ? std::optional(length) : std::nullopt;
}

std::string XhrResponse::AllHeaders() const {
  std::string text;
  for (const auto& [name, value] : head_.headers.SortAndCombine()) {
    base::StrAppend(text, name, ": ", value, "\r\n");
  }
  return text;
}

const std::u16string& XhrResponse::Text(bool is_complete) {
  std::string_view fresh = std::string_view(bytes_).substr(decoded_size_);
  if (!decoder_) {
    const bool may_be_cut_mark =
        fresh.size() < 3 && (fresh.empty() || !absl::ascii_isascii(fresh[0]));
    if (may_be_cut_mark && !is_complete) return text_;
    const auto declared = FindEncoding(mime_type_.parameters.Get("charset").value_or(""));
    decoder_.emplace(TakeByteOrderMark(fresh).value_or(declared.value_or("utf-8")));
  }
  text_ += *decoder_->Decode(fresh, is_complete);
  decoded_size_ = bytes_.size();
  return text_;
}

Value XhrResponse::ToDocument(Type type) {
  const std::string& essence = mime_type_.essence;
  const bool is_xml = essence.ends_with("/xml") || essence.ends_with("+xml");
  const bool is_html = essence == "text/html" && type == Type::kDocument;
  const auto* parser = GlobalScope::Current().Find<ResponseParser>();
  if (!parser || !(is_xml || is_html)) return Value::Null();
  return parser->parse(Value::From(Text(true)).As<std::string>(), essence);
}

Value XhrResponse::ToObject(Type type) {
  if (type == Type::kDocument) return ToDocument(type);
  if (type == Type::kArrayBuffer) return script::NewArrayBuffer(bytes_);
  if (type == Type::kBlob) return Value::From(script::New<Blob>(Share(bytes_), mime_type_.essence));
  try {
    return script::ParseJson(DecodeUtf8(bytes_));
  } catch (const script::Exception&) {
    return Value::Null();
  }
}

}  // namespace web
