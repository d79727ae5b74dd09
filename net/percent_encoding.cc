#include "net/percent_encoding.h"

#include <charconv>

namespace net {
namespace {

std::string_view EscapedPunctuation(EncodeSet set) {
  switch (set) {
    case EncodeSet::kControl:
      return "";
    case EncodeSet::kFragment:
      return " \"<>`";
    case EncodeSet::kQuery:
      return " \"#<>'";  // Chromium: the standard escapes `'` only for special schemes.
    case EncodeSet::kPath:
      return " \"#<>?^`{}|";  // Chromium: the standard leaves `|` as it is.
    case EncodeSet::kUserinfo:
      return " \"#<>?^`{}/:;=@[\\]|'";  // Chromium: the standard leaves `'` as it is.
    case EncodeSet::kForm:
      return " \"#<>?^`{}/:;=@[\\]|$%&+,!'()~";
  }
  return "";
}

std::string Escape(std::string_view text, std::string_view punctuation) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string result;
  result.reserve(text.size());
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte > '~' || punctuation.find(character) != std::string_view::npos) {
      result += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    } else {
      result += character;
    }
  }
  return result;
}

}  // namespace

std::string PercentEncode(std::string_view text, EncodeSet set) {
  return Escape(text, EscapedPunctuation(set));
}

std::string PercentDecode(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && text.size() - i > 2) {
      const char* digits = &text[i + 1];
      unsigned char byte = 0;
      if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
        result += static_cast<char>(byte);
        i += 2;
        continue;
      }
    }
    result += text[i];
  }
  return result;
}

std::string EncodePathSegment(std::string_view name) {
  return PercentEncode(Escape(name, "%/\\"), EncodeSet::kPath);
}

}  // namespace net
