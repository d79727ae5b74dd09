#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "analysis/terminal.h"
#include "base/time.h"

namespace analysis {

// One line of an explanation. Its texts must be printable.
struct Row {
  std::string label;
  Ink label_ink = Ink::kFaint;
  std::string text;
  Ink text_ink = Ink::kPlain;
  // Follows the text, faintly.
  std::string note;
  std::optional<base::Duration> duration;
  int indent = 0;
};

// Sets rows in columns: the time, a bracket that holds a task together, label, text, duration.
class Sheet {
 public:
  // Times are shown as counted from `origin`.
  Sheet(const Terminal& terminal, base::TimePoint origin, std::ostream& out);

  void WriteHeading();
  void WriteTitle(std::string_view title);
  // Rows that belong together, such as those of one task.
  void WriteBlock(std::optional<base::TimePoint> time, const std::vector<Row>& rows);

  // A moment as the time column shows it, with its unit.
  std::string FormatTime(base::TimePoint time) const;

 private:
  std::string FormatRow(const Row& row) const;
  std::string FormatClock(base::TimePoint time) const;

  const Terminal& terminal_;
  base::TimePoint origin_;
  std::ostream& out_;
  int text_width_;
  bool after_bracket_ = false;
};

}  // namespace analysis
