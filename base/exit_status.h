#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace base {

// With Node's loop it may also be any status that the script chose.
enum class ExitStatus : uint8_t {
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
