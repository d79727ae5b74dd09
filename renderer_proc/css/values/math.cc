#include "renderer_proc/css/values/math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "base/strings.h"
#include "renderer_proc/css/syntax/serialize.h"

namespace css {
namespace {

using Type = Token::Type;
using Arguments = std::span<const double>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

struct MathFunction {
  enum class Signature : uint8_t {
    kSame,         // The arguments and the result are of one dimension.
    kAnyToNumber,  // The result is a number.
    kNumbers,
    kAngleToNumber,
  };
  std::string_view name;
  size_t min_arguments;
  size_t max_arguments;
  Signature signature;
  double (*apply)(Arguments);
};

double StepOf(Arguments a) { return a.size() > 1 ? std::abs(a[1]) : 1; }

constexpr size_t kMany = 32;
using enum MathFunction::Signature;
// round() goes by its name and its strategy.
constexpr auto kFunctions = std::to_array<MathFunction>({
    {"min", 1, kMany, kSame, [](Arguments a) { return std::ranges::min(a); }},
    {"max", 1, kMany, kSame, [](Arguments a) { return std::ranges::max(a); }},
    {"clamp", 3, 3, kSame, [](Arguments a) { return std::max(a[0], std::min(a[1], a[2])); }},
    {"round", 1, 2, kSame,
     [](Arguments a) { return std::floor(a[0] / StepOf(a) + .5) * StepOf(a); }},
    {"round up", 1, 2, kSame, [](Arguments a) { return std::ceil(a[0] / StepOf(a)) * StepOf(a); }},
    {"round down", 1, 2, kSame,
     [](Arguments a) { return std::floor(a[0] / StepOf(a)) * StepOf(a); }},
    {"round to-zero", 1, 2, kSame, [](Arguments a) { return a[0] - std::fmod(a[0], StepOf(a)); }},
    {"mod", 2, 2, kSame, [](Arguments a) { return a[0] - std::floor(a[0] / a[1]) * a[1]; }},
    {"rem", 2, 2, kSame, [](Arguments a) { return std::fmod(a[0], a[1]); }},
    {"abs", 1, 1, kSame, [](Arguments a) { return std::abs(a[0]); }},
    {"sign", 1, 1, kAnyToNumber,
     [](Arguments a) { return a[0] == 0 ? 0 : std::copysign(1, a[0]); }},
    {"pow", 2, 2, kNumbers, [](Arguments a) { return std::pow(a[0], a[1]); }},
    {"sqrt", 1, 1, kNumbers, [](Arguments a) { return std::sqrt(a[0]); }},
    {"sin", 1, 1, kAngleToNumber, [](Arguments a) { return std::sin(a[0] * kRadiansPerDegree); }},
    {"cos", 1, 1, kAngleToNumber, [](Arguments a) { return std::cos(a[0] * kRadiansPerDegree); }},
    {"tan", 1, 1, kAngleToNumber, [](Arguments a) { return std::tan(a[0] * kRadiansPerDegree); }},
});

const MathFunction* FindFunction(std::string_view name) {
  const auto* found = std::ranges::find(kFunctions, name, &MathFunction::name);
  return found == kFunctions.end() ? nullptr : found;
}

Value Number(double number) { return Value::Numeric(number, Unit::kNumber); }
bool IsNumber(const Value& value) { return value.is_numeric() && value.unit == Unit::kNumber; }
bool IsNode(const Value& value, std::string_view name) {
  return value.kind == Value::Kind::kMath && value.text == name;
}

std::optional<Value> ParseLiteral(const Token& token) {
  if (token.type == Type::kNumber) return Number(token.number);
  if (token.type == Type::kPercentage) return Value::Numeric(token.number, Unit::kPercent);
  if (token.type != Type::kDimension) return std::nullopt;
  const std::optional<Unit> unit = ParseUnit(token.text);
  return unit ? std::optional(Value::Numeric(token.number, *unit)) : std::nullopt;
}

// Parses a calculation and checks its dimensions. Simplified: a length times a length is refused.
class MathParser {
 public:
  struct Term {
    Value value;
    Dimension dimension;
  };
  using Result = std::optional<Term>;

  explicit MathParser(Dimension of_percent) : of_percent_(of_percent) {}

  Result ParseTerm(const Token& token) {
    if (token.type == Type::kParentheses || token.IsFunction("calc")) {
      return ParseSum(TokenStream::Inside(token));
    }
    if (token.type == Type::kFunction) return ParseFunction(token);
    if (token.IsIdent("pi")) return Term{Number(std::numbers::pi), Dimension::kNumber};
    if (token.IsIdent("e")) return Term{Number(std::numbers::e), Dimension::kNumber};
    if (token.IsIdent("infinity")) return Term{Number(kInfinity), Dimension::kNumber};
    if (token.IsIdent("-infinity")) return Term{Number(-kInfinity), Dimension::kNumber};
    const std::optional<Value> literal = ParseLiteral(token);
    if (!literal) return std::nullopt;
    const Dimension dimension = DimensionOf(literal->unit);
    return Term{*literal, dimension == Dimension::kPercent ? of_percent_ : dimension};
  }

 private:
  Result ParseSum(TokenStream tokens) {
    Result first = ParseProduct(tokens);
    if (!first) return std::nullopt;
    Term sum{MathNode("+", {std::move(first->value)}), first->dimension};
    while (!tokens.AtEnd()) {
      const Token& sign = tokens.Next();
      const bool is_spaced = sign.follows_space && tokens.Peek().follows_space;
      Result next = ParseProduct(tokens);
      if (!(sign.Is('+') || sign.Is('-')) || !is_spaced) return std::nullopt;
      if (!next || next->dimension != sum.dimension) return std::nullopt;
      sum.value.items.push_back(
          MathNode("*", {Number(sign.Is('-') ? -1 : 1), std::move(next->value)}));
    }
    return sum;
  }

  Result ParseProduct(TokenStream& tokens) {
    Term product{MathNode("*", {}), Dimension::kNumber};
    bool divides = false;
    do {
      Result factor = ParseTerm(tokens.Next());
      if (!factor) return std::nullopt;
      if (factor->dimension != Dimension::kNumber) {
        if (product.dimension != (divides ? factor->dimension : Dimension::kNumber)) return {};
        product.dimension = divides ? Dimension::kNumber : factor->dimension;
      }
      product.value.items.push_back(divides ? MathNode("/", {std::move(factor->value)})
                                            : std::move(factor->value));
      divides = tokens.Take('/');
    } while (divides || tokens.Take('*'));
    return product;
  }

  Result ParseFunction(const Token& token) {
    TokenStream inside = TokenStream::Inside(token);
    std::string name = base::ToLower(token.text);
    for (const char* strategy : {"nearest", "up", "down", "to-zero"}) {
      if (name != "round" || !inside.TakeIdent(strategy)) continue;
      if (!inside.Take(',')) return std::nullopt;
      if (strategy[0] != 'n') base::StrAppend(name, " ", strategy);
    }
    const MathFunction* function = FindFunction(name);
    if (!function) return std::nullopt;
    Term call{MathNode(name, {}), Dimension::kNumber};
    for (const TokenStream& part : inside.SplitAtCommas()) {
      Result argument = ParseSum(part);
      if (!argument) return std::nullopt;
      if (!call.value.items.empty() && argument->dimension != call.dimension) return std::nullopt;
      call.dimension = argument->dimension;
      call.value.items.push_back(std::move(argument->value));
    }
    return CheckSignature(*function, std::move(call));
  }

  static Result CheckSignature(const MathFunction& function, Term call) {
    std::vector<Value>& arguments = call.value.items;
    if (arguments.size() < function.min_arguments || arguments.size() > function.max_arguments) {
      return std::nullopt;
    }
    if (function.signature == kSame) return call;
    if (function.signature == kAngleToNumber && call.dimension == Dimension::kNumber) {
      arguments[0] = MathNode("*", {arguments[0], Value::Numeric(1, Unit::kRad)});
      call.dimension = Dimension::kAngle;
    }
    if (function.signature == kAngleToNumber && call.dimension != Dimension::kAngle) return {};
    if (function.signature == kNumbers && call.dimension != Dimension::kNumber) return {};
    return Term{std::move(call.value), Dimension::kNumber};
  }

  Dimension of_percent_;
};

// Simplifies the items of a node, and lifts those of a nested node of the same operator.
std::vector<Value> SimplifyItems(const Value& node, const LengthBases* bases) {
  std::vector<Value> items;
  for (const Value& item : node.items) {
    Value simple = Simplify(item, bases);
    if ((node.text == "+" || node.text == "*") && IsNode(simple, node.text)) {
      std::ranges::move(simple.items, std::back_inserter(items));
    } else {
      items.push_back(std::move(simple));
    }
  }
  return items;
}

Value SimplifySum(std::vector<Value> items) {
  // The order of serialisation: numbers, percentages, units by name, and then the rest.
  std::ranges::stable_sort(items, {}, [](const Value& item) {
    return item.is_numeric() ? NameOf(item.unit) : std::string_view("~");
  });
  std::vector<Value> terms;
  for (Value& item : items) {
    if (item.is_numeric() && !terms.empty() && terms.back().unit == item.unit) {
      terms.back().number += item.number;
    } else {
      terms.push_back(std::move(item));
    }
  }
  return terms.size() == 1 ? std::move(terms[0]) : MathNode("+", std::move(terms));
}

Value SimplifyProduct(std::vector<Value> items) {
  double factor = 1;
  std::vector<Value> rest;
  for (Value& item : items) {
    if (IsNumber(item)) {
      factor *= item.number;
    } else {
      rest.push_back(std::move(item));
    }
  }
  if (rest.empty()) return Number(factor);
  if (rest.size() == 1) {
    const std::span<Value> terms = IsNode(rest[0], "+") ? rest[0].items : rest;
    if (factor == 1 || std::ranges::all_of(terms, &Value::is_numeric)) {
      for (Value& term : terms) term.number *= factor;
      return std::move(rest[0]);
    }
  }
  if (factor != 1) rest.insert(rest.begin(), Number(factor));
  return MathNode("*", std::move(rest));
}

double EvaluateNode(const Value& node, const LengthBases* bases, double percent_basis) {
  if (node.is_numeric()) {
    if (node.unit == Unit::kPercent) return node.number * percent_basis / 100;
    return ToCanonical({node.number, node.unit}, bases).number;
  }
  std::array<double, kMany> arguments{};
  size_t count = 0;
  const MathFunction* function = FindFunction(node.text);
  double result = node.text == "*" ? 1 : 0;
  for (const Value& item : node.items) {
    const double each = EvaluateNode(item, bases, percent_basis);
    if (function) arguments[count++] = each;
    result = node.text == "*" ? result * each : result + each;
  }
  if (function) return function->apply({arguments.data(), count});
  return node.text == "/" ? 1 / result : result;
}

std::string SerializeOperand(const Value& node) {
  const bool is_operator = IsNode(node, "+") || IsNode(node, "*");
  return is_operator ? base::StrCat("(", SerializeMath(node), ")") : SerializeMath(node);
}

std::string SerializeOperation(const Value& node) {
  std::string text = SerializeOperand(node.items[0]);
  for (Value item : std::span(node.items).subspan(1)) {
    const char* sign = node.text == "+" ? " + " : " * ";
    if (IsNode(item, "/")) {
      sign = " / ";
      item = Value(item.items[0]);
    } else if (node.text == "+" && item.is_numeric() && item.number < 0) {
      sign = " - ";
      item.number = -item.number;
    } else if (node.text == "+" && IsNode(item, "*") && item.items[0] == Number(-1)) {
      sign = " - ";
      item = SimplifyProduct({item.items.begin() + 1, item.items.end()});
    }
    base::StrAppend(text, sign, SerializeOperand(item));
  }
  return text;
}

std::optional<Value> ParseCalculation(const Token& token, const NumericType& type) {
  const MathParser::Result term =
      MathParser(type.percentages ? type.dimension : Dimension::kPercent).ParseTerm(token);
  if (!term || term->dimension != type.dimension) return std::nullopt;
  Value root = MathNode("calc", {Simplify(term->value, nullptr)});
  root.non_negative = type.min >= 0;
  constexpr std::array kResultUnits = {Unit::kNumber, Unit::kPercent, Unit::kPx, Unit::kDeg,
                                       Unit::kS,      Unit::kDppx,    Unit::kFr};
  root.unit = kResultUnits[static_cast<size_t>(type.dimension)];
  return root;
}

}  // namespace

Value MathNode(std::string_view name, std::vector<Value> items) {
  return {.kind = Value::Kind::kMath, .text = std::string(name), .items = std::move(items)};
}

std::optional<Value> ParseNumeric(const Token& token, const NumericType& type) {
  if (token.type == Type::kFunction) return ParseCalculation(token, type);
  std::optional<Value> value = ParseLiteral(token);
  if (!value || value->number < type.min || value->number > type.max) return std::nullopt;
  if (value->unit == Unit::kPercent && type.percentages) return value;
  if (value->unit == Unit::kNumber && value->number == 0 && type.unitless_zero) {
    value->unit = type.dimension == Dimension::kAngle ? Unit::kDeg : Unit::kPx;
  }
  if (DimensionOf(value->unit) != type.dimension) return std::nullopt;
  if (type.integer) {
    if (!token.is_integer) return std::nullopt;
    value->unit = Unit::kInteger;
  }
  return value;
}

Value Simplify(const Value& node, const LengthBases* bases) {
  if (node.is_numeric()) {
    const Quantity canonical = ToCanonical({node.number, node.unit}, bases);
    return Value::Numeric(canonical.number, canonical.unit);
  }
  std::vector<Value> items = SimplifyItems(node, bases);
  if (node.text == "calc") return std::move(items[0]);
  if (node.text == "+") return SimplifySum(std::move(items));
  if (node.text == "*") return SimplifyProduct(std::move(items));
  if (node.text == "/" && IsNumber(items[0])) return Number(1 / items[0].number);
  const Unit unit = items[0].unit;
  const bool is_known = unit != Unit::kPercent && !IsRelativeLength(unit) &&
                        std::ranges::all_of(items, [unit](const Value& item) {
                          return item.is_numeric() && item.unit == unit;
                        });
  Value call = MathNode(node.text, std::move(items));
  const MathFunction* function = FindFunction(node.text);
  if (!function || !is_known) return call;
  return Value::Numeric(EvaluateNode(call, nullptr, 0),
                        function->signature == kSame ? unit : Unit::kNumber);
}

double Evaluate(const Value& value, const LengthBases* bases, double percent_basis) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const double result = EvaluateNode(value, bases, percent_basis);
  if (std::isnan(result)) return 0;
  return std::clamp(result, value.non_negative ? 0 : -kLargest, kLargest);
}

int ToInteger(double number) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(
      std::clamp<double>(std::floor(number + 0.5), Limits::min(), Limits::max()));
}

void SpaceEvenly(std::span<std::optional<double>> positions, double first, double last) {
  if (positions.empty()) return;
  positions.back() = positions.back().value_or(last);
  double previous = positions.front().value_or(first);
  positions.front() = previous;
  for (size_t known = 0, i = 1; i < positions.size(); ++i) {
    if (!positions[i]) continue;
    const double next = std::max(positions[i].value_or(0), previous);
    for (size_t j = known + 1; j <= i; ++j) {
      const double share = static_cast<double>(j - known) / static_cast<double>(i - known);
      positions[j] = std::lerp(previous, next, share);
    }
    known = i;
    previous = next;
  }
}

std::string SerializeMath(const Value& node) {
  if (node.is_numeric() && !std::isfinite(node.number)) {
    const char* name = std::isnan(node.number) ? "NaN" : node.number > 0 ? "infinity" : "-infinity";
    return IsNumber(node) ? name : base::StrCat(name, " * 1", NameOf(node.unit));
  }
  if (node.is_numeric()) return Serialize(node);
  if (node.text == "+" || node.text == "*") return SerializeOperation(node);
  std::string arguments = JoinEach(node.items, ", ", SerializeMath);
  if (node.text == "/") return base::StrCat("(1 / ", SerializeOperand(node.items[0]), ")");
  if (node.text == "calc" && FindFunction(node.items[0].text)) return arguments;
  if (node.text.starts_with("round ")) {
    return base::StrCat("round(", node.text.substr(node.text.find(' ') + 1), ", ", arguments, ")");
  }
  return base::StrCat(node.text, "(", arguments, ")");
}

}  // namespace css
