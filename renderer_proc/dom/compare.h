#pragma once

#include <cstdint>

#include "renderer_proc/dom/node.h"

namespace dom {

// The bits of compareDocumentPosition.
enum DocumentPosition : uint16_t {
  kDisconnected = 0x01,
  kPreceding = 0x02,
  kFollowing = 0x04,
  kContains = 0x08,
  kContainedBy = 0x10,
  kImplementationSpecific = 0x20,
};

// Where `other` is, seen from `node`.
uint16_t CompareDocumentPosition(const Node& node, const Node& other);

// Whether two trees have the same shape and contents.
bool IsEqualNode(const Node& node, const Node* other);

}  // namespace dom
