#pragma once

#include "absl/functional/function_ref.h"
#include "script/value.h"

namespace web {

// Reads `[[name, value], ...]` or `{name: value, ...}`, as URLSearchParams and Headers take them.
// `wrong_length` is the message for a pair that is none.
void ForEachPair(const script::Value& init, std::string_view wrong_length,
                 absl::FunctionRef<void(const script::Value&, const script::Value&)> visit);

}  // namespace web
