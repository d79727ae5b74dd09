#pragma once

#include <vector>

#include "renderer_proc/dom/element.h"

// DOM, "Slots": which <slot> of a host's shadow tree shows each of the host's children.
namespace dom {

// Null if no slot shows it.
Element* AssignedSlot(const Node& node);
// In tree order. With `flatten`, a slot stands for what it shows, which may be its own children.
std::vector<Node*> AssignedNodes(const Element& slot, bool flatten);

// For Tree, around a change to the children of a node that has rare data, as every host and every
// node of a shadow tree has. Observers hear of the node between the calls of each pair.
void DidLinkForSlots(Node& node);
void DidInsertForSlots(Node& node);
void WillRemoveForSlots(Node& node);
void DidRemoveForSlots(Node& node, const Node& old_parent);

void DidChangeAttributeForSlots(Element& element, Atom name);

// Tells observers that the children of a node that is about to become a host are shown no more.
void HideChildren(const Node& parent);

}  // namespace dom
