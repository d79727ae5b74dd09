#pragma once

#include "renderer_proc/layout/box.h"

// What follows from a box's style alone.
namespace layout {

BoxKind KindFor(css::Display display);
Edges BorderOf(const css::ComputedStyle& style);

// Sets the box's flags, border and overflow from its style, its role and its parent's kind.
void ApplyStyle(Box& box);

// Whether it should have a Scroller.
bool Scrolls(const Box& box);

// For an anonymous box.
css::StylePtr AnonymousStyle(const css::StylePtr& parent, css::Display display);

// Whether a child would inherit anything else from the second than from the first.
bool InheritedValuesDiffer(const css::ComputedStyle& a, const css::ComputedStyle& b);

}  // namespace layout
