#pragma once

#include <string>

#include "base/closure.h"

namespace base {

// Starts a thread of the operating system that nobody joins. For the two worlds; role code asks
// its Process for threads.
void StartOsThread(const std::string& name, Closure body);

}  // namespace base
