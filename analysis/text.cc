#include "analysis/text.h"

#include <utf8proc.h>

#include "absl/strings/str_format.h"
#include "base/strings.h"

namespace analysis {
namespace {

using namespace std::chrono_literals;

constexpr int32_t kNotUtf8 = -1;

struct Character {
  int32_t code = kNotUtf8;
  std::string_view bytes;
};

Character TakeCharacter(std::string_view& text) {
  Character character;
  const ssize_t length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                          std::ssize(text), &character.code);
  character.bytes = text.substr(0, std::max<ssize_t>(length, 1));
  text.remove_prefix(character.bytes.size());
  return character;
}

// Whether the character would move the cursor, or change how the rest of the line is shown.
bool SteersTerminal(int32_t code) {
  const utf8proc_property_t& property = *utf8proc_get_property(code);
  switch (property.bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
      return true;
    default:
      return property.category == UTF8PROC_CATEGORY_CC ||
             property.category == UTF8PROC_CATEGORY_ZL || property.category == UTF8PROC_CATEGORY_ZP;
  }
}

}  // namespace

std::string Printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const auto [code, bytes] = TakeCharacter(text);
    if (code != kNotUtf8 && !SteersTerminal(code)) {
      printable += bytes;
    } else if (code == '\n') {
      printable += "\\n";
    } else if (code == '\t') {
      printable += "\\t";
    } else if (bytes.size() == 1) {
      absl::StrAppendFormat(&printable, "\\x%02x", static_cast<uint8_t>(bytes[0]));
    } else {
      absl::StrAppendFormat(&printable, "\\u%04x", code);
    }
  }
  return printable;
}

int Width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += utf8proc_charwidth(TakeCharacter(text).code);
  return width;
}

std::string Clip(std::string_view text, int width) {
  if (Width(text) <= width) return std::string(text);
  std::string clipped;
  for (int room = width - 1; !text.empty();) {
    const auto [code, bytes] = TakeCharacter(text);
    room -= utf8proc_charwidth(code);
    if (room < 0) break;
    clipped += bytes;
  }
  return clipped + "…";
}

std::string FormatDuration(base::Duration duration) {
  const double milliseconds = base::ToMilliseconds(duration);
  if (duration >= 10s) return absl::StrFormat("%.1f s", milliseconds / 1000);
  // Each bound is where rounding would add a digit.
  const int decimals = duration < 999'500ns  ? 3
                       : duration < 9995us   ? 2
                       : duration < 99'950us ? 1
                                             : 0;
  return absl::StrFormat("%.*f ms", decimals, milliseconds);
}

std::string FormatNumber(int64_t number) {
  std::string digits = base::StrCat(number);
  const ptrdiff_t sign = number < 0 ? 1 : 0;
  for (ptrdiff_t place = std::ssize(digits) - 3; place > sign; place -= 3) {
    digits.insert(digits.begin() + place, ',');
  }
  return digits;
}

std::string Count(int64_t count, std::string_view noun) {
  return base::StrCat(FormatNumber(count), " ", noun, count == 1 ? "" : "s");
}

std::string FullName(const Thread& thread) {
  return Printable(base::StrCat(thread.process_name, " ", thread.name));
}

}  // namespace analysis
