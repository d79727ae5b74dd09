#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

// From bytes to text: https://encoding.spec.whatwg.org/. ICU does the work, as in Chromium.
namespace web {

// The standard's name for the encoding with this label: "windows-1252" for "latin1".
std::optional<std::string_view> FindEncoding(std::string_view label);

// Decodes a stream of bytes, in which a character may be split between two calls.
class Decoder {
 public:
  enum class OnError { kReplace, kFail };

  // `encoding` comes from FindEncoding.
  explicit Decoder(std::string_view encoding, OnError on_error = OnError::kReplace);

  // `flush` ends the stream, and the next call begins another. So does a failure.
  std::optional<std::u16string> Decode(std::string_view bytes, bool flush);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  bool is_user_defined_;
};

// Takes a byte order mark from the front of `bytes`, and gives the encoding that it stands for.
std::optional<std::string_view> TakeByteOrderMark(std::string_view& bytes);

// These give valid UTF-8, with U+FFFD in place of what is malformed.
// The standard's "decode": a byte order mark overrules the label, and an unknown label means UTF-8.
std::string DecodeText(std::string_view bytes, std::string_view label = "utf-8");
// "UTF-8 decode", which drops a byte order mark, and "UTF-8 decode without BOM", which keeps it.
std::string DecodeUtf8(std::string_view bytes);
std::string RepairUtf8(std::string_view bytes);

}  // namespace web
