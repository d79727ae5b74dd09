#include "analysis/sheet.h"

#include <algorithm>
#include <ostream>

#include "absl/strings/str_format.h"
#include "analysis/page_timing.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;

constexpr int kTimeWidth = 8;
constexpr int kBracketWidth = 3;
constexpr int kLabelWidth = 13;
constexpr int kDurationWidth = 9;
constexpr int kIndentWidth = 2;
// On a very wide terminal the eye could not follow a row to its duration.
constexpr int kMinColumns = 60;
constexpr int kMaxColumns = 110;

std::string Spaces(int count) { return std::string(std::max(count, 0), ' '); }

std::string_view BracketFor(size_t row, size_t rows) {
  if (rows == 1) return " · ";
  return row == 0 ? " ┌ " : row + 1 == rows ? " └ " : " │ ";
}

}  // namespace

Sheet::Sheet(const Terminal& terminal, base::TimePoint origin, std::ostream& out)
    : terminal_(terminal),
      origin_(origin),
      out_(out),
      text_width_(std::clamp(terminal.columns, kMinColumns, kMaxColumns) - kTimeWidth -
                  kBracketWidth - kLabelWidth - kDurationWidth - 1) {}

void Sheet::WriteHeading() {
  const std::string heading =
      absl::StrFormat("%*s%*s%*s", kTimeWidth, "at ms", kBracketWidth + kLabelWidth + text_width_,
                      "", kDurationWidth, "took");
  out_ << "\n" + terminal_.Paint(Ink::kFaint, heading) + "\n";
}

void Sheet::WriteBlock(std::optional<base::TimePoint> time, const std::vector<Row>& rows) {
  // Two brackets that touched would look like one.
  std::string block = std::exchange(after_bracket_, rows.size() > 1) && rows.size() > 1 ? "\n" : "";
  for (size_t i = 0; i < rows.size(); ++i) {
    const std::string clock = i == 0 && time ? FormatClock(*time) : "";
    base::StrAppend(block, Spaces(kTimeWidth - Width(clock)), clock,
                    terminal_.Paint(Ink::kFaint, BracketFor(i, rows.size())), FormatRow(rows[i]),
                    "\n");
  }
  out_ << block;
}

void Sheet::WriteTitle(std::string_view title) {
  out_ << StrCat("\n", terminal_.Paint(Ink::kBold, title), "\n");
}

std::string Sheet::FormatRow(const Row& row) const {
  const int indent = row.indent * kIndentWidth;
  std::string text = row.text;
  std::string note = row.note.empty() || text.empty() ? row.note : "  " + row.note;
  // Only a duration needs the text to keep within its column.
  if (row.duration) {
    text = Clip(text, text_width_ - indent);
    const int room = text_width_ - indent - Width(text);
    note = room > kIndentWidth + 1 ? Clip(note, room) : "";
  }
  std::string line =
      StrCat(terminal_.Paint(row.label_ink, row.label),
             Spaces(std::max(kLabelWidth - Width(row.label), 1) + indent),
             terminal_.Paint(row.text_ink, text), terminal_.Paint(Ink::kFaint, note));
  if (!row.duration) return line;

  const std::string duration = FormatDuration(*row.duration);
  const int used = std::max(kLabelWidth, Width(row.label) + 1) + indent + Width(text) + Width(note);
  base::StrAppend(line, Spaces(kLabelWidth + text_width_ + kDurationWidth - used - Width(duration)),
                  terminal_.Paint(*row.duration >= kLongTask ? Ink::kRed : Ink::kFaint, duration));
  return line;
}

std::string Sheet::FormatClock(base::TimePoint time) const {
  return absl::StrFormat("%.2f", base::ToMilliseconds(time - origin_));
}

std::string Sheet::FormatTime(base::TimePoint time) const { return FormatClock(time) + " ms"; }

}  // namespace analysis
