#pragma once

#include "renderer_proc/dom/node.h"

// What may go where in a tree. These throw a HierarchyRequestError or a NotFoundError.
namespace dom {

void EnsurePreInsertValidity(const Node& node, const Node& parent, const Node* before);
void EnsureReplaceValidity(const Node& node, const Node& parent, const Node& child);
void EnsureReplaceAllValidity(const Node& node, const Node& parent);

}  // namespace dom
