#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>

#include "renderer_proc/css/syntax/tokenizer.h"
#include "renderer_proc/css/values/value.h"

// Numbers with units, and calc() and its kin (CSS Values, section 10).
//
// A calculation is a tree of kMath values over kNumeric leaves. A node's `text` is "+", "*", "/"
// (one over its item) or the name of a function, and the root is a "calc" with one item.
namespace css {

// Chromium's limit on a length, which keeps sums of them finite.
constexpr float kLargestPixels = 33554428;

// What a grammar accepts in one place.
struct NumericType {
  Dimension dimension = Dimension::kNumber;
  bool percentages = false;
  bool integer = false;
  bool unitless_zero = false;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

Value MathNode(std::string_view name, std::vector<Value> items);

std::optional<Value> ParseNumeric(const Token& token, const NumericType& type);

// Does what arithmetic it can. Given `bases`, only percentages are left over.
Value Simplify(const Value& node, const LengthBases* bases);

// The result of a number or a calculation, in px, deg or s, and always finite.
double Evaluate(const Value& value, const LengthBases* bases, double percent_basis = 1);

// Rounds as CSS does, and stops at the ends of the range.
int ToInteger(double number);

// Fills in the positions that a list of stops leaves out: the ends get `first` and `last`, and the
// others are spread between their neighbours. None is left before an earlier one.
void SpaceEvenly(std::span<std::optional<double>> positions, double first, double last);

std::string SerializeMath(const Value& node);

}  // namespace css
