#pragma once

#include "script/microtask_queue.h"

namespace script::internal {

// Says what one of the engine's promise jobs will do.
MicrotaskQueue::Description DescribePromiseJob(const Value& job);

}  // namespace script::internal
