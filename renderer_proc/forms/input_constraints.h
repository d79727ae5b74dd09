#pragma once

#include "renderer_proc/forms/validity.h"

namespace forms {

class InputElement;

// Checks an <input>'s value against its type, `required`, `pattern`, `min`, `max` and `step`.
void AddInputProblems(const InputElement& input, Problems& problems);

}  // namespace forms
