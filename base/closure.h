#pragma once

#include "absl/functional/any_invocable.h"

namespace base {

// A piece of work. Unlike std::function, it may own values that cannot be copied.
using Closure = absl::AnyInvocable<void()>;

}  // namespace base
