#pragma once

#include "renderer_proc/layout/block_flow.h"

// The inline formatting context: a block container's text and inline boxes, broken into lines.
namespace layout {

void LayOutLines(BlockFlow& flow);
IntrinsicWidths LineWidths(Box& container);

// Where an inline box would go if the flow's next line held nothing else.
Rect StartOfEmptyLine(const BlockFlow& flow);

}  // namespace layout
