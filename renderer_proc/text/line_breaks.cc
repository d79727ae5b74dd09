#include "renderer_proc/text/line_breaks.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <string>

#include "absl/strings/ascii.h"
#include "renderer_proc/text/unicode.h"

namespace text {
namespace {

bool IsSpace(char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; }
bool IsOneOf(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

// Chromium: between two ASCII characters it has rules of its own, older than Unicode's. They keep
// a path such as a/b whole.
bool CanBreakBetween(char before_last, char last, char next) {
  if (last == '-') {
    // "-1" is a number, and "A-1" is not.
    if (absl::ascii_isdigit(next)) return absl::ascii_isalnum(before_last);
    return !IsOneOf(next, "!$),./:;?]}");
  }
  if (last == '?') return !IsOneOf(next, "!\"'),./:;?]}");
  return (next == '(' || next == '<' || next == '[' || next == '{') &&
         IsOneOf(last, "!\"#%&)*+,.:;=>\\]|}~");
}

// Curly quotes allow no break on either side, as languages differ in which of them opens. But in
// Chinese, or between East Asian characters (rule LB19a, which our ICU may lack), they are
// brackets.
std::string WithQuotesAsBrackets(std::string_view text, bool is_chinese) {
  constexpr char32_t kFirstEastAsian = U'\u2E80';
  const auto is_east_asian = [text](size_t at) {
    return at < text.size() && NextCharacter(text, at) >= kFirstEastAsian;
  };
  std::string result(text);
  for (size_t next = 0; next < text.size();) {
    const size_t at = next;
    const char32_t character = NextCharacter(text, next);
    const bool is_double = character == U'“' || character == U'”';
    if (!is_double && character != U'‘' && character != U'’') continue;
    if ((is_chinese && is_double) ||
        (is_east_asian(PreviousCharacter(text, at)) && is_east_asian(next))) {
      result.replace(at, next - at, character == U'“' || character == U'‘' ? "「" : "」");
    }
  }
  return result;
}

// Unicode Standard Annex 14.
void AddUnicodeBreaks(std::string_view text, std::vector<bool>& breaks) {
  UErrorCode status = U_ZERO_ERROR;
  static UBreakIterator* const iterator = ubrk_open(UBRK_LINE, "en", nullptr, 0, &status);
  if (!iterator) return;
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, text.data(), static_cast<int64_t>(text.size()), &status));
  ubrk_setUText(iterator, source.getAlias(), &status);
  for (int32_t at = ubrk_next(iterator); at != UBRK_DONE; at = ubrk_next(iterator)) {
    breaks[at] = true;
  }
}

}  // namespace

std::vector<bool> FindLineBreaks(std::string_view text, bool is_chinese) {
  std::vector<bool> breaks(text.size() + 1);
  if (!IsAscii(text)) AddUnicodeBreaks(WithQuotesAsBrackets(text, is_chinese), breaks);
  for (size_t i = 1; i < text.size(); ++i) {
    const char last = text[i - 1];
    const char next = text[i];
    if (IsSpace(last) || IsSpace(next)) {
      breaks[i] = !IsSpace(next);
    } else if (IsAscii(last) && IsAscii(next)) {
      breaks[i] =
          !absl::ascii_isalnum(last) && CanBreakBetween(i > 1 ? text[i - 2] : ' ', last, next);
    }
  }
  breaks[text.size()] = true;
  return breaks;
}

}  // namespace text
