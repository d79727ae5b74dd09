#pragma once

namespace script {

// From now on, each call, line and return of the calling thread's script is a CODE_STEP mark in the
// trace, with the stack and the values that it can see. docs/trace.md has the form.
void RecordSteps();

}  // namespace script
