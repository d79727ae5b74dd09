#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "renderer_proc/dom/node.h"

namespace dom {

class CharacterData;
class DocumentFragment;

// A place between two children of a node, or two code units of its text.
struct BoundaryPoint {
  Node* node;
  uint32_t offset;

  bool operator==(const BoundaryPoint&) const = default;
  // They must be in one tree.
  std::strong_ordering operator<=>(const BoundaryPoint& other) const;
};

// DOM's "length" of a node: its greatest offset.
uint32_t LengthOf(const Node& node);

// A live range: a stretch of a tree, whose ends follow that tree's changes.
class Range : public script::Object {
 public:
  static const script::Interface<Range> kInterface;
  static Range& Create(Document& document);
  explicit Range(Node& node) : start_{&node, 0}, end_{&node, 0} {}

  const BoundaryPoint& start() const { return start_; }
  const BoundaryPoint& end() const { return end_; }
  // These throw for a place that does not exist. The other end moves if it must.
  void SetStart(Node& node, uint32_t offset);
  void SetEnd(Node& node, uint32_t offset);

  std::string ToString() const;

  // What the tree tells every live range.
  void DidInsert(const Node& node);
  void WillRemove(const Node& node);
  void DidReplaceData(const Node& node, uint32_t offset, uint32_t removed, uint32_t added);
  void DidSplit(const Node& text, uint32_t offset, Node& rest);
  void WillMerge(CharacterData& text, const Node& next);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(start_.node, end_.node); }

 private:
  static void Declare(script::Members& members);
  void Select(BoundaryPoint start, BoundaryPoint end) { start_ = start, end_ = end; }

  // In range_contents.cc.
  static void DeclareContents(script::Members& members);
  DocumentFragment& TakeContents(bool keep_originals);
  void InsertNode(Node& node);
  void SurroundContents(Node& parent);

  BoundaryPoint start_;
  BoundaryPoint end_;
};

}  // namespace dom
