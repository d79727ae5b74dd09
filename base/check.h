#pragma once

#include <cstdio>
#include <cstdlib>

namespace base {

// For rules that only a fault in browsersim can break. Bad input never comes here.
inline void Check(bool holds, const char* rule) {
  if (holds) [[likely]] {
    return;
  }
  std::fprintf(stderr, "browsersim: internal error, a rule was broken: %s\n", rule);
  std::abort();
}

}  // namespace base
