#pragma once

#include "script/internal/declaration.h"

namespace script::internal {

// Gives the prototype what Web IDL's `iterable` and indexed getters call for.
void DefineIteration(Members::Declaration& declaration);

}  // namespace script::internal
