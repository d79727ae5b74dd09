#pragma once

#include <optional>
#include <span>

#include "renderer_proc/css/computed_values.h"
#include "renderer_proc/css/properties/grammar.h"

// The `finish` steps of value types. Each rewrites what a grammar matched in the form that Chromium
// serialises, or returns false if it breaks a rule that the grammar could not state.
namespace css {

bool PercentageToNumber(Parts& parts);
bool CompleteRatio(Parts& parts);
bool DropRepeatedHalf(Parts& parts);
bool DropTrailingZeros(Parts& parts);
bool KeepLastPart(Parts& parts);
bool SeparateByCommas(Parts& parts);
bool JoinDisplayKeywords(Parts& parts);
bool ReplaceOverlay(Parts& parts);
// Leaves a keyword for a generic family, and otherwise a name or a string.
bool JoinFamilyName(Parts& parts);

bool DropDefaultDirection(Parts& parts);
bool SplitDoubleStop(Parts& parts);
// Leaves exactly two parts, x and y. One with a keyword and an offset is a list.
bool SplitPosition(Parts& parts);
bool CompleteBackgroundSize(Parts& parts);
bool ShortenRepeat(Parts& parts);

bool HasOneAutoRepeatAtMost(Parts& parts);
bool NormalizeGridAreas(Parts& parts);
bool CheckGridLine(Parts& parts);
bool DropDefaultFlow(Parts& parts);

bool NormalizeSteps(Parts& parts);
// Gives every stop an output and one input.
bool CompleteLinearStops(Parts& parts);

template <int kDefault>
bool CompleteCounter(Parts& parts) {
  parts.resize(2, Value::Numeric(kDefault, Unit::kInteger));
  return true;
}

// Nothing unless the rows are of one length and each name fills a rectangle.
std::optional<GridAreas> FindGridAreas(std::span<const Value> rows);

// A name where it needs no quotes, and otherwise a string.
Value FamilyNameValue(const std::string& name);

}  // namespace css
