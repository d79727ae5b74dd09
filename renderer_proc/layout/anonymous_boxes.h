#pragma once

#include <vector>

#include "renderer_proc/layout/box.h"

namespace layout {

// Makes these the box's children, with the anonymous boxes between that CSS calls for: a block
// around text that has blocks for siblings, and the missing parts of a table. An old wrapper that
// is marked unclaimed is used again, and only what really changed is marked for layout.
void AdoptChildren(Box& parent, std::vector<Box*> children);

}  // namespace layout
