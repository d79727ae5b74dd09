#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer_proc/layout/box.h"

// Text that no text node holds: that of ::before, ::after and list markers.
namespace layout {

// A text box or a bullet, as yet without a parent's list to be in.
Box* NewGeneratedBox(BoxKind kind, Box& parent, std::string text = {});

// The style of a list item's marker, or null if it has none.
css::StylePtr MarkerStyle(const dom::Element& item);

// For the box of a pseudo-element. Numbers and quotes are filled in by the two functions below.
std::vector<Box*> NewGeneratedChildren(Box& pseudo);
bool UsesCounters(const css::ComputedStyle& style);

// HTML, "ordinal value". Simplified: an item is counted among its siblings only.
void NumberListItems(const Box& list, std::span<Box* const> children);

// CSS Lists, "automatic numbering with counters", over the whole tree.
void UpdateCountersAndQuotes(Box& root);

}  // namespace layout
