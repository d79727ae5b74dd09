#pragma once

#include <cstdio>
#include <cstdlib>

namespace base {

enum class ExitStatus {
  kOk = 0,
  kPageError = 1,  // An uncaught error or unhandled rejection; the page went on.
  kBadInput = 2,
  kCrashed = 3,  // A page crashed, hung or passed a limit.
};

// Runs no destructors: other threads are still at work, and the kernel tidies up faster.
[[noreturn]] inline void Exit(ExitStatus status) {
  std::fflush(nullptr);
  std::_Exit(static_cast<int>(status));
}

}  // namespace base
