#pragma once

#include <string>

#include "base/closure.h"

namespace base::simulated {

// Runs `body` on an OS thread, and then `done` on the same. By then the thread is free for the next
// body of its kind, which so finds its JavaScript engine started and its caches warm.
//
// These threads never end, as one would free its caches while another holds the baton.
void Carry(const std::string& thread_name, Closure body, Closure done);

}  // namespace base::simulated
