#pragma once

#include "base/time.h"

namespace base {

// How long the calling thread has run. Unlike the wall clock, this leaves out its waits and the
// time that other programs take from it. It is cheap enough to read after every microtask.
Duration ThreadProcessorTime();

}  // namespace base
