#include "renderer_proc/css/properties/canonical_forms.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "base/strings.h"
#include "renderer_proc/css/syntax/serialize.h"

namespace css {
namespace {

bool IsGenericFamily(std::string_view name) {
  constexpr auto kGeneric = std::to_array<std::string_view>(
      {"serif", "sans-serif", "monospace", "system-ui", "cursive", "fantasy", "math"});
  return std::ranges::find(kGeneric, name) != kGeneric.end();
}

bool IsVertical(const Value& value) { return value.Is("top") || value.Is("bottom"); }

// The cells of one row of grid-template-areas, with "." for an empty one. None if it is invalid.
std::vector<std::string> CellsOf(std::string_view row) {
  std::vector<std::string> cells;
  char previous = ' ';
  for (const char c : row) {
    if (IsNameCharacter(c)) {
      if (!IsNameCharacter(previous)) cells.emplace_back();
      cells.back() += c;
    } else if (c == '.') {
      if (previous != '.') cells.emplace_back(".");
    } else if (!absl::ascii_isspace(c)) {
      return {};
    }
    previous = c;
  }
  return cells;
}

}  // namespace

bool PercentageToNumber(Parts& parts) {
  if (parts[0].is_numeric()) parts[0] = Value::Numeric(Evaluate(parts[0], nullptr), Unit::kNumber);
  return true;
}

bool SeparateByCommas(Parts& parts) {
  for (Value& part : std::exchange(parts, {})) {
    if (!part.Is(",")) parts.insert(parts.end(), {std::move(part), Value::Keyword(",")});
  }
  parts.pop_back();
  return true;
}

bool CompleteRatio(Parts& parts) {
  if (parts.size() == 1) {
    parts.insert(parts.end(), {Value::Keyword("/"), Value::Numeric(1, Unit::kNumber)});
  }
  return true;
}

bool DropRepeatedHalf(Parts& parts) {
  if (parts.size() == 2 && parts[0] == parts[1]) parts.pop_back();
  return true;
}

bool DropTrailingZeros(Parts& parts) {
  while (parts.size() > 1 && parts.back() == Value::Numeric(0, Unit::kPx)) parts.pop_back();
  return true;
}

bool KeepLastPart(Parts& parts) {
  parts.erase(parts.begin(), parts.end() - 1);
  return true;
}

bool JoinDisplayKeywords(Parts& parts) {
  if (parts.size() == 1) return true;
  std::string keyword = parts[1].Is("flow") ? parts[0].text : parts[1].text;
  if (parts[0].Is("inline") && !parts[1].Is("flow")) {
    keyword = parts[1].Is("flow-root") ? "inline-block" : "inline-" + keyword;
  }
  parts = {Value::Keyword(keyword)};
  return true;
}

bool ReplaceOverlay(Parts& parts) {
  if (parts[0].Is("overlay")) parts[0].text = "auto";
  return true;
}

Value FamilyNameValue(const std::string& name) {
  const bool needs_quotes = name.empty() || IsGenericFamily(name) || IsCssWideKeyword(name) ||
                            SerializeIdentifier(name) != name;
  return {.kind = needs_quotes ? Value::Kind::kString : Value::Kind::kName, .text = name};
}

bool JoinFamilyName(Parts& parts) {
  const std::string name = JoinEach(parts, " ", [](const Value& part) { return part.text; });
  const std::string lower = base::ToLower(name);
  const bool is_generic = parts[0].kind == Value::Kind::kName && IsGenericFamily(lower);
  parts = {is_generic ? Value::Keyword(lower) : FamilyNameValue(name)};
  return true;
}

bool DropDefaultDirection(Parts& parts) {
  if (parts.size() > 3 && parts[0].Is("to") && parts[1].Is("bottom") && parts[2].Is(",")) {
    parts.erase(parts.begin(), parts.begin() + 3);
  }
  return true;
}

bool SplitDoubleStop(Parts& parts) {
  if (parts.size() == 3) parts = {parts[0], parts[1], Value::Keyword(","), parts[0], parts[2]};
  return true;
}

bool SplitPosition(Parts& parts) {
  if (parts.size() == 1) {
    parts.insert(IsVertical(parts[0]) ? parts.begin() : parts.end(), Value::Keyword("center"));
  } else if (parts.size() > 2) {
    const std::span all(parts);
    const size_t split = parts[1].is_keyword() ? 1 : 2;
    parts = {Value::FromParts(all.first(split)), Value::FromParts(all.subspan(split))};
  }
  return true;
}

bool CompleteBackgroundSize(Parts& parts) {
  if (parts.size() == 1 && parts[0].is_quantity()) parts.push_back(Value::Keyword("auto"));
  return !parts[0].Is("auto") || DropRepeatedHalf(parts);
}

bool ShortenRepeat(Parts& parts) {
  if (parts.size() == 2 && parts[0].Is("repeat") && parts[1].Is("no-repeat")) {
    parts = {Value::Keyword("repeat-x")};
  } else if (parts.size() == 2 && parts[0].Is("no-repeat") && parts[1].Is("repeat")) {
    parts = {Value::Keyword("repeat-y")};
  }
  return DropRepeatedHalf(parts);
}

bool HasOneAutoRepeatAtMost(Parts& parts) {
  return std::ranges::count_if(parts, [](const Value& part) {
           return part.IsFunction("repeat") && part.items[0].is_keyword();
         }) <= 1;
}

std::optional<GridAreas> FindGridAreas(std::span<const Value> rows) {
  std::vector<GridArea> areas;
  std::unordered_map<std::string, size_t> index_of;
  GridAreas grid;
  int named_cells = 0;
  for (const Value& row : rows) {
    const std::vector<std::string> cells = CellsOf(row.text);
    if (cells.empty() || (grid.rows > 0 && std::ssize(cells) != grid.columns)) return std::nullopt;
    grid.columns = static_cast<int>(cells.size());
    for (int column = 0; column < grid.columns; ++column) {
      if (cells[column] == ".") continue;
      const auto [entry, is_new] = index_of.emplace(cells[column], areas.size());
      if (is_new) areas.push_back({cells[column], grid.rows, 0, column, 0});
      GridArea& area = areas[entry->second];
      area.row_end = grid.rows + 1;
      area.column_start = std::min(area.column_start, column);
      area.column_end = std::max(area.column_end, column + 1);
      ++named_cells;
    }
    ++grid.rows;
  }
  int64_t covered = 0;
  for (const GridArea& area : areas) {
    covered += int64_t{area.row_end - area.row_start} * (area.column_end - area.column_start);
  }
  if (covered != named_cells) return std::nullopt;
  grid.areas = List<GridArea>(std::move(areas));
  return grid;
}

bool NormalizeGridAreas(Parts& parts) {
  for (Value& row : parts) row.text = JoinParts(CellsOf(row.text));
  return FindGridAreas(parts).has_value();
}

bool CheckGridLine(Parts& parts) {
  return std::ranges::none_of(parts, [&](const Value& part) {
    return part.is_numeric() && (part.number == 0 || (part.number < 0 && parts[0].Is("span")));
  });
}

bool DropDefaultFlow(Parts& parts) { return !parts[0].Is("row") || KeepLastPart(parts); }

bool NormalizeSteps(Parts& parts) {
  Parts& arguments = parts[0].items;
  if (arguments.back().Is("end") || arguments.back().Is("jump-end")) arguments.pop_back();
  return !arguments.back().Is("jump-none") || Evaluate(arguments[0], nullptr) >= 2;
}

bool CompleteLinearStops(Parts& parts) {
  std::vector<double> outputs;
  std::vector<std::optional<double>> inputs;
  const Value stops = Value::FromParts(parts);
  for (const Value& stop : stops.CommaItems()) {
    const std::span<const Value> numbers = stop.SpaceItems();
    if (numbers.size() == 1) inputs.emplace_back();
    for (const Value& input : numbers.subspan(1))
      inputs.emplace_back(Evaluate(input, nullptr, 100));
    outputs.resize(inputs.size(), Evaluate(numbers[0], nullptr));
  }
  if (stops.CommaItems().size() < 2) return false;
  SpaceEvenly(inputs, 0, 100);
  parts.clear();
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (i > 0) parts.push_back(Value::Keyword(","));
    parts.push_back(Value::Numeric(outputs[i], Unit::kNumber));
    parts.push_back(Value::Numeric(inputs[i].value_or(0), Unit::kPercent));
  }
  return true;
}

}  // namespace css
