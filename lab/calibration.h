#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <string_view>

#include "base/time.h"

// Fits the cost model to a browser. calibration.js does the measuring.
namespace lab {

// By the name of the setting, without `cost.`.
using Costs = std::map<std::string, base::Duration>;

// A page that logs a line with its costs, and one whose frames are to be traced.
std::string TimedPage();
std::string TracedPage();

// Returns false if `line` of the browser's output is not the one that ends either page.
bool ReadLoggedCosts(std::string_view line, Costs& costs);
// From Chromium's JSON trace or our own. Returns false if it lacks a stage.
bool ReadTracedCosts(std::istream& trace, Costs& costs);

// As lines of NAME=VALUE, none of them below what the setting allows.
void WriteProfile(const Costs& costs, std::ostream& out);

}  // namespace lab
