#include "renderer_proc/web/console/inspect_layout.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/strings.h"

namespace web {
namespace {

constexpr size_t kSeparatorWidth = 2;  // ", "
constexpr size_t kMaxUngroupedItems = 6;
constexpr size_t kMaxColumns = 15;
// A character is about this much taller than wide, and the block of columns should look square.
constexpr double kCharacterAspect = 2.5;

// How many columns suit items of these widths. One means that they are best left as they are.
size_t CountColumns(const std::vector<size_t>& widths, size_t entry_count, size_t indentation,
                    const InspectOptions& options) {
  size_t total = 0;
  for (const size_t width : widths) total += width + kSeparatorWidth;
  const size_t widest = std::ranges::max(widths);
  const size_t cell = widest + kSeparatorWidth;
  const bool are_alike = total > 5 * cell || widest <= 6;
  if (cell * 3 + indentation >= options.break_length || !are_alike) return 1;

  const auto as_double = [](size_t number) { return static_cast<double>(number); };
  const double slack = std::sqrt(as_double(cell) - as_double(total) / as_double(entry_count));
  const double biased_cell = std::max(as_double(cell) - 3 - slack, 1.0);
  const auto square = static_cast<size_t>(std::round(
      std::sqrt(kCharacterAspect * biased_cell * as_double(widths.size())) / biased_cell));
  return std::min({square, (options.break_length - indentation) / cell,
                   static_cast<size_t>(options.compact) * 4, kMaxColumns});
}

// Replaces the entries by rows of them, and returns whether it did.
bool SetInColumns(Listing& listing, size_t indentation, const InspectOptions& options) {
  const std::vector<std::string>& items = listing.entries;
  std::vector<size_t> widths(items.size() - listing.ends_with_more_items);
  for (size_t i = 0; i < widths.size(); ++i) widths[i] = WidthOf(items[i]);
  const size_t columns = CountColumns(widths, items.size(), indentation, options);
  if (columns <= 1) return false;

  std::vector<size_t> column_widths(columns);
  for (size_t i = 0; i < widths.size(); ++i) {
    column_widths[i % columns] = std::max(column_widths[i % columns], widths[i]);
  }
  std::vector<std::string> rows;
  for (size_t i = 0; i < widths.size(); ++i) {
    if (i % columns == 0) rows.emplace_back();
    const std::string padding(column_widths[i % columns] - widths[i], ' ');
    const bool ends_row = (i + 1) % columns == 0 || i + 1 == widths.size();
    base::StrAppend(rows.back(), listing.is_all_numbers ? padding : "", items[i]);
    if (!ends_row) base::StrAppend(rows.back(), ", ", listing.is_all_numbers ? "" : padding);
  }
  if (listing.ends_with_more_items) rows.push_back(items.back());
  listing.entries = std::move(rows);
  return true;
}

bool FitsOnOneLine(const Listing& listing, size_t indentation, const InspectOptions& options) {
  constexpr size_t kMargin = 10;
  size_t width = indentation + WidthOf(listing.open) + WidthOf(listing.base) + kMargin;
  for (const std::string& entry : listing.entries) {
    if (entry.find('\n') != std::string::npos) return false;
    width += WidthOf(entry) + kSeparatorWidth;
  }
  return width <= options.break_length && listing.base.find('\n') == std::string::npos;
}

}  // namespace

std::string LayOut(Listing listing, size_t indentation, int levels_inside,
                   const InspectOptions& options) {
  const bool is_in_columns = options.compact > 0 && listing.is_list &&
                             listing.entries.size() > kMaxUngroupedItems &&
                             SetInColumns(listing, indentation, options);
  const bool is_one_line = !is_in_columns && levels_inside < options.compact &&
                           FitsOnOneLine(listing, indentation, options);
  const std::string before_close = is_one_line ? " " : "\n" + std::string(indentation, ' ');
  const std::string before_entry = is_one_line ? " " : before_close + "  ";
  return base::StrCat(listing.base, listing.base.empty() ? "" : " ", listing.open, before_entry,
                      absl::StrJoin(listing.entries, "," + before_entry), before_close,
                      listing.close);
}

std::string Quote(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  char quote = '\'';
  if (has("'") && !has("\"")) {
    quote = '"';
  } else if (has("'") && !has("`") && !has("${")) {
    quote = '`';
  }
  constexpr std::string_view kEscaped = "\b\t\n\f\r\\";
  constexpr std::string_view kLetters = "btnfr\\";
  std::string quoted(1, quote);
  for (const char c : text) {
    if (const size_t index = kEscaped.find(c); index != std::string_view::npos) {
      quoted += {'\\', kLetters[index]};
    } else if (absl::ascii_iscntrl(c)) {
      absl::StrAppendFormat(&quoted, "\\x%02X", c);
    } else {
      if (c == quote) quoted += '\\';
      quoted += c;
    }
  }
  return quoted + quote;
}

std::string QuoteKey(std::string_view key) {
  if (key == "__proto__") return "['__proto__']";
  const bool is_identifier =
      !key.empty() && !absl::ascii_isdigit(key.front()) &&
      std::ranges::all_of(key, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  return is_identifier ? std::string(key) : Quote(key);
}

std::string Indent(std::string_view text, size_t spaces) {
  return absl::StrReplaceAll(base::ToAbsl(text), {{"\n", "\n" + std::string(spaces, ' ')}});
}

size_t WidthOf(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace web
