#include "renderer_proc/web/encoding/byte_string.h"

#include <algorithm>

namespace web {

std::optional<ByteString> ByteString::FromText(std::u16string_view text) {
  if (std::ranges::any_of(text, [](char16_t unit) { return unit > 0xFF; })) return std::nullopt;
  return ByteString{std::string(text.begin(), text.end())};
}

std::u16string ByteString::ToText() const {
  std::u16string text(bytes.size(), 0);
  std::ranges::transform(bytes, text.begin(), [](unsigned char byte) { return byte; });
  return text;
}

std::string ViewType(const script::Value& value) {
  return script::IsArrayBufferView(value) ? value.Get("Symbol.toStringTag").As<std::string>() : "";
}

}  // namespace web

web::ByteString script::Converter<web::ByteString>::FromJs(Handle value) {
  std::optional<web::ByteString> text =
      web::ByteString::FromText(Converter<std::u16string>::FromJs(value));
  if (!text) throw TypeError("String contains non ISO-8859-1 code point.");
  return std::move(*text);
}
