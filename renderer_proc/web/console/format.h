#pragma once

#include <span>
#include <string>
#include <vector>

#include "script/value.h"

namespace web {

// The arguments of console.log as one line: the Console standard's formatter, which fills in a
// first string's %s, %d, %i, %f, %o, %O and %c, and Node's %j.
std::string FormatArguments(std::span<const script::Value> arguments);

// console.table. With no `columns`, there is one for each key that a row has.
std::string FormatTable(const script::Value& rows, std::vector<std::string> columns);

}  // namespace web
