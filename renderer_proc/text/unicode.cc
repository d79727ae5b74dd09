#include "renderer_proc/text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/strings.h"

namespace text {
namespace {

constexpr char32_t kFirstCombiningMark = 0x300;
constexpr char32_t kFirstHebrew = 0x590;
constexpr char32_t kZeroWidthJoiner = 0x200D;

icu::StringPiece ToIcu(std::string_view text) {
  return {text.data(), static_cast<int32_t>(text.size())};
}

using Mapping = void (*)(const char* locale, uint32_t options, icu::StringPiece, icu::ByteSink&,
                         icu::Edits*, UErrorCode&);

std::string MapCase(std::string_view text, Mapping mapping) {
  std::string mapped;
  icu::StringByteSink<std::string> sink(&mapped);
  UErrorCode status = U_ZERO_ERROR;
  mapping("", 0, ToIcu(text), sink, nullptr, status);
  return mapped;
}

bool HasRightToLeft(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    const char32_t character = NextCharacter(text, offset);
    if (character < kFirstHebrew) continue;
    const UCharDirection direction = u_charDirection(static_cast<UChar32>(character));
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
  }
  return false;
}

}  // namespace

bool IsAscii(std::string_view text) {
  char all = 0;
  for (const char byte : text) all = static_cast<char>(all | byte);
  return IsAscii(all);
}

char32_t NextCharacter(std::string_view text, size_t& offset) {
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(reinterpret_cast<const uint8_t*>(text.data()), offset, text.size(), character);
  return character;
}

size_t PreviousCharacter(std::string_view text, size_t offset) {
  while (offset > 0 && U8_IS_TRAIL(text[--offset])) {
  }
  return offset;
}

bool ExtendsCluster(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  return character >= kFirstCombiningMark &&
         (character == kZeroWidthJoiner || u_hasBinaryProperty(code, UCHAR_GRAPHEME_EXTEND) ||
          u_hasBinaryProperty(code, UCHAR_EMOJI_MODIFIER));
}

bool IsLetterOrDigit(char32_t character) { return u_isalnum(static_cast<UChar32>(character)); }

bool MayOpen(char32_t character) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_PS_MASK | U_GC_PI_MASK)) != 0;
}

bool MayClose(char32_t character) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_PE_MASK | U_GC_PF_MASK)) != 0;
}

std::string ToUppercase(std::string_view text) {
  return IsAscii(text) ? base::ToUpper(text) : MapCase(text, icu::CaseMap::utf8ToUpper);
}

std::string ToLowercase(std::string_view text) {
  return IsAscii(text) ? base::ToLower(text) : MapCase(text, icu::CaseMap::utf8ToLower);
}

std::string Capitalize(std::string_view text, bool in_word) {
  std::string result;
  for (size_t offset = 0; offset < text.size();) {
    const char32_t character = NextCharacter(text, offset);
    const auto code = static_cast<UChar32>(character);
    icu::UnicodeString(in_word ? code : u_totitle(code)).toUTF8String(result);
    const bool joins = character == '\'' || character == U'’' || ExtendsCluster(character);
    in_word = IsLetterOrDigit(character) || character == '_' || (in_word && joins);
  }
  return result;
}

std::vector<uint8_t> BidiLevels(std::string_view text, bool rtl_paragraph) {
  if (!rtl_paragraph && (IsAscii(text) || !HasRightToLeft(text))) return {};
  const icu::UnicodeString utf16 = icu::UnicodeString::fromUTF8(ToIcu(text));
  const icu::LocalUBiDiPointer bidi(ubidi_open());
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.getAlias(), utf16.getBuffer(), utf16.length(), rtl_paragraph, nullptr,
                &status);

  std::vector<uint8_t> levels;
  int32_t index = 0;
  for (size_t offset = 0; offset < text.size();) {
    const char32_t character = NextCharacter(text, offset);
    levels.resize(offset, ubidi_getLevelAt(bidi.getAlias(), index));
    index += U16_LENGTH(character);
  }
  return levels;
}

std::vector<int32_t> VisualOrder(std::span<const uint8_t> levels) {
  std::vector<int32_t> order(levels.size());
  ubidi_reorderVisual(levels.data(), static_cast<int32_t>(levels.size()), order.data());
  return order;
}

}  // namespace text
