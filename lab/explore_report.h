#pragma once

#include <iosfwd>
#include <string_view>

#include "analysis/terminal.h"
#include "lab/search.h"

namespace lab {

// `command` runs the page with the same options, once a seed is put after it.
void WriteOutcomes(const Search& search, std::string_view command,
                   const analysis::Terminal& terminal, std::ostream& out);
void WriteOutcomesAsJson(const Search& search, std::ostream& out);

// "3 outputs in 1,000 runs".
std::string DescribeProgress(const Search& search);

}  // namespace lab
