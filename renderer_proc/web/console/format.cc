#include "renderer_proc/web/console/format.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/strings.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/console/inspect_layout.h"
#include "script/convert.h"
#include "script/reflect.h"

namespace web {
namespace {

using script::Value;

std::string Plain(const Value& value) {
  return value.is_string() ? value.As<std::string>() : Inspect(value);
}

Value CallGlobal(const Value& holder, const char* name, const Value& argument) {
  return holder.Get(name).Call(base::JsLane("console"), holder, argument);
}

bool HasToStringOfItsOwn(const Value& object) {
  return !script::DescribeFunction(object.Get("toString")).empty();
}

// Nothing if the letter is no specifier.
std::optional<std::string> Substitute(char specifier, const Value& value) {
  const bool is_numeric = specifier == 'd' || specifier == 'i' || specifier == 'f';
  if (is_numeric && value.type() == script::Type::kSymbol) return "NaN";
  if (is_numeric && specifier != 'f' && value.type() == script::Type::kBigInt)
    return Inspect(value);
  switch (specifier) {
    case 's':
      if (!value.is_object()) return Plain(value);
      return value.is_function() || HasToStringOfItsOwn(value) ? value.As<std::string>()
                                                               : Inspect(value, {.depth = 0});
    case 'd':
      return Inspect(Value::From(value.As<double>()));
    case 'i':
      return Inspect(CallGlobal(script::Global(), "parseInt", value));
    case 'f':
      return Inspect(CallGlobal(script::Global(), "parseFloat", value));
    case 'j':
      return CallGlobal(script::Global().Get("JSON"), "stringify", value).As<std::string>();
    case 'o':
      return Inspect(value, {.depth = 4});
    case 'O':
      return Inspect(value);
    case 'c':
      return "";  // A style, which a terminal cannot show.
    default:
      return std::nullopt;
  }
}

// Takes the arguments that it uses off the front of `rest`.
std::string FillIn(std::string_view format, std::span<const Value>& rest) {
  std::string line;
  for (size_t i = 0; i < format.size(); ++i) {
    std::optional<std::string> piece;
    if (format[i] == '%' && i + 1 < format.size()) {
      if (format[i + 1] == '%') {
        piece = "%";
      } else if (!rest.empty() && (piece = Substitute(format[i + 1], rest.front()))) {
        rest = rest.subspan(1);
      }
    }
    line += piece.value_or(std::string(1, format[i]));
    if (piece) ++i;
  }
  return line;
}

using Row = std::map<std::string, std::string>;

std::string DrawTable(const std::vector<std::string>& columns, const std::vector<Row>& rows) {
  Row heading;
  std::map<std::string, size_t> widths;
  for (const std::string& column : columns) widths[column] = WidthOf(heading[column] = column);
  for (const Row& row : rows) {
    for (const auto& [column, text] : row) widths[column] = std::max(widths[column], WidthOf(text));
  }
  const auto rule = [&](const char* left, const char* middle, const char* right) {
    std::string line;
    for (const std::string& column : columns) {
      line += line.empty() ? left : middle;
      for (size_t i = 0; i < widths[column] + 2; ++i) line += "─";
    }
    return line + right;
  };
  const auto draw = [&](Row row) {
    std::string line = "\n│";
    for (const std::string& column : columns) {
      base::StrAppend(line, " ", row[column],
                      std::string(widths[column] - WidthOf(row[column]), ' '), " │");
    }
    return line;
  };
  std::string table = rule("┌", "┬", "┐") + draw(heading) + "\n" + rule("├", "┼", "┤");
  for (const Row& row : rows) table += draw(row);
  return table + "\n" + rule("└", "┴", "┘");
}

}  // namespace

std::string FormatArguments(std::span<const Value> arguments) {
  if (arguments.empty()) return {};
  std::string line = Plain(arguments.front());
  std::span<const Value> rest = arguments.subspan(1);
  if (arguments.front().is_string() && !rest.empty() && line.find('%') != std::string::npos) {
    line = FillIn(line, rest);
  }
  for (const Value& argument : rest) base::StrAppend(line, " ", Plain(argument));
  return line;
}

std::string FormatTable(const Value& rows, std::vector<std::string> columns) {
  const std::string index_column = "(index)";
  const std::string value_column = "Values";
  const InspectOptions in_cell = {.depth = 0, .break_length = SIZE_MAX / 2, .max_array_length = 3};
  const bool takes_every_key = columns.empty();
  bool has_values = false;
  std::vector<Row> table;
  for (const std::string& index : rows.Keys()) {
    Row& row = table.emplace_back(Row{{index_column, index}});
    const Value item = rows.Get(index);
    if (!item.is_object()) {
      row[value_column] = Inspect(item, in_cell);
      has_values = true;
      continue;
    }
    for (const std::string& key : item.Keys()) {
      if (takes_every_key && !std::ranges::count(columns, key)) columns.push_back(key);
      row.emplace(key, Inspect(item.Get(key), in_cell));
    }
  }
  columns.insert(columns.begin(), index_column);
  if (has_values) columns.push_back(value_column);
  return DrawTable(columns, table);
}

}  // namespace web
