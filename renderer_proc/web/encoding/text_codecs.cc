#include "renderer_proc/web/encoding/text_codecs.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "absl/strings/escaping.h"
#include "net/data_url.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

std::string_view RequireEncoding(const std::string& label) {
  if (const auto encoding = FindEncoding(label)) return *encoding;
  throw script::RangeError("The encoding label provided ('" + label + "') is invalid.");
}

struct TextDecoder : script::Object, TextDecoderCommon {
  static const script::Interface<TextDecoder> kInterface;
  using TextDecoderCommon::TextDecoderCommon;
};

const script::Interface<TextDecoder> TextDecoder::kInterface(
    "TextDecoder", nullptr, [](script::Members& members) {
      members.Constructor<TextDecoder, std::optional<std::string>, script::Dictionary>();
      members.Attribute("encoding", [](TextDecoder& self) { return self.encoding(); });
      members.Attribute("fatal", [](TextDecoder& self) { return self.fatal(); });
      members.Attribute("ignoreBOM", [](TextDecoder& self) { return self.ignore_bom(); });
      members.Method("decode",
                     [](TextDecoder& self, const std::optional<script::BufferSource>& input,
                        const script::Dictionary& options) {
                       return self.Decode(input ? input->bytes : std::string_view(),
                                          !options.Get("stream").As<bool>());
                     });
    });

struct TextEncoder : script::Object {
  static const script::Interface<TextEncoder> kInterface;
};

Value EncodeInto(const std::string& text, const Value& destination) {
  if (!IsUint8Array(destination)) {
    throw script::TypeError("parameter 2 is not of type 'Uint8Array'.");
  }
  const std::span<uint8_t> room = script::BytesOf(destination);
  size_t written = std::min(text.size(), room.size());
  while (U8_IS_TRAIL(text[written])) --written;  // Only whole characters.
  std::copy_n(text.begin(), written, room.begin());

  size_t read = 0;  // In UTF-16, where a character of four bytes is two units.
  for (const unsigned char byte : std::string_view(text).substr(0, written)) {
    if (!U8_IS_TRAIL(byte)) read += U8_COUNT_TRAIL_BYTES(byte) == 3 ? 2 : 1;
  }
  Value result = Value::NewObject();
  result.Set("read", static_cast<double>(read));
  result.Set("written", static_cast<double>(written));
  return result;
}

const script::Interface<TextEncoder> TextEncoder::kInterface(
    "TextEncoder", nullptr, [](script::Members& members) {
      members.Constructor<TextEncoder>();
      members.Attribute("encoding", [](TextEncoder&) { return "utf-8"; });
      members.Function("encode", [](const std::optional<std::string>& text) {
        return script::NewUint8Array(text ? *text : std::string_view());
      });
      members.Function("encodeInto", EncodeInto);
    });

std::string Btoa(const std::u16string& text) {
  if (const auto bytes = ByteString::FromText(text)) return absl::Base64Escape(bytes->bytes);
  throw script::DomException(
      "InvalidCharacterError",
      "The string to be encoded contains characters outside of the Latin1 range.");
}

ByteString Atob(const std::u16string& text) {
  const std::optional<ByteString> digits = ByteString::FromText(text);
  if (!digits) {
    throw script::DomException(
        "InvalidCharacterError",
        "The string to be decoded contains characters outside of the Latin1 range.");
  }
  if (auto bytes = net::ForgivingBase64Decode(digits->bytes)) return {std::move(*bytes)};
  throw script::DomException("InvalidCharacterError",
                             "The string to be decoded is not correctly encoded.");
}

}  // namespace

TextDecoderCommon::TextDecoderCommon(const std::optional<std::string>& label,
                                     const script::Dictionary& options)
    : encoding_(RequireEncoding(label.value_or("utf-8"))),
      fatal_(options.Get("fatal").As<bool>()),
      ignore_bom_(options.Get("ignoreBOM").As<bool>()),
      decoder_(encoding_, fatal_ ? Decoder::OnError::kFail : Decoder::OnError::kReplace) {}

std::u16string TextDecoderCommon::Decode(std::string_view bytes, bool flush) {
  std::optional<std::u16string> text = decoder_.Decode(bytes, flush);
  const bool was_at_start = at_start_;
  at_start_ = flush || !text || (was_at_start && text->empty());
  if (!text) throw script::TypeError("The encoded data was not valid.");
  if (was_at_start && !ignore_bom_ && encoding_.starts_with("utf-") &&
      text->starts_with(u'\uFEFF')) {
    text->erase(0, 1);
  }
  return std::move(*text);
}

void InstallEncoding() {
  script::Expose(TextDecoder::kInterface, TextEncoder::kInterface);
  script::ExtendGlobal([](script::Members& members) {
    members.Function("atob", Atob);
    members.Function("btoa", Btoa);
  });
}

}  // namespace web
