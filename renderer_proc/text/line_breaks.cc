#include "renderer_proc/text/line_breaks.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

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

std::vector<bool> FindLineBreaks(std::string_view text) {
  std::vector<bool> breaks(text.size() + 1);
  if (!IsAscii(text)) AddUnicodeBreaks(text, breaks);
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
