#pragma once

#include <functional>

namespace script {

// Has `meter` told how many calls this thread's script has made to attributes, methods and
// constructors of interfaces. It is told in batches, as a call may take only nanoseconds.
void SetCallMeter(std::function<void(int calls)> meter);

}  // namespace script
