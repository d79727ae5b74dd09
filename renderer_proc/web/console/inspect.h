#pragma once

#include <limits>
#include <string>

#include "script/value.h"

namespace web {

// The defaults are those of Node's console.log.
struct InspectOptions {
  // How many levels of objects are opened.
  int depth = 2;
  size_t break_length = 80;
  // The innermost this-many levels go on one line if they fit. With 0, each entry has its own.
  int compact = 3;
  size_t max_array_length = 100;
  size_t max_string_length = 10'000;
};

// A value as text for people, in the notation of Node's util.inspect.
std::string Inspect(const script::Value& value, const InspectOptions& options = {});

// An Error or a DOMException.
bool IsError(const script::Value& value);

}  // namespace web
