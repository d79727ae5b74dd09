#pragma once

#include <string>

#include "script/convert.h"

namespace web {

// Web IDL's ByteString: each byte is one character, so the bytes are Latin-1 and not UTF-8.
struct ByteString {
  static std::optional<ByteString> FromText(std::u16string_view text);
  std::u16string ToText() const;

  std::string bytes;
};

inline bool IsBufferSource(const script::Value& value) {
  return script::IsArrayBuffer(value) || script::IsArrayBufferView(value);
}
// "Uint8Array", "DataView", ...; empty for what is no view of an ArrayBuffer.
std::string ViewType(const script::Value& value);
inline bool IsUint8Array(const script::Value& value) { return ViewType(value) == "Uint8Array"; }

}  // namespace web

template <>
struct script::Converter<web::ByteString> {
  static web::ByteString FromJs(Handle value);
  static Raw ToJs(const web::ByteString& text) {
    return Converter<std::u16string>::ToJs(text.ToText());
  }
};
