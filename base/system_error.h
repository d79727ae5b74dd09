#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/exit_status.h"

namespace base {

// For system calls that fail only when the machine has run out of something.
inline void RequireSystem(bool succeeded, const char* attempt) {
  if (succeeded) return;
  std::fprintf(stderr, "browsersim: cannot %s: %s\n", attempt, std::strerror(errno));
  Exit(ExitStatus::kCrashed);
}

}  // namespace base
