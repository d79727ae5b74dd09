#include "renderer_proc/dom/range.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {
namespace {

BoundaryPoint CheckedPoint(Node& node, uint32_t offset) {
  if (node.type() == NodeType::kDocumentType) {
    throw script::DomException(
        "InvalidNodeTypeError",
        base::StrCat("The node provided is of type '", node.NodeName(), "'."));
  }
  if (offset <= LengthOf(node)) return {&node, offset};
  throw script::DomException(
      "IndexSizeError",
      AsCharacterData(&node)
          ? base::StrCat("The offset ", offset, " is larger than the node's length (",
                         LengthOf(node), ").")
          : base::StrCat("There is no child at offset ", offset, "."));
}

BoundaryPoint PointBeside(const Node& node, bool after) {
  if (!node.parent()) {
    throw script::DomException("InvalidNodeTypeError", "the given Node has no parent.");
  }
  return {node.parent(), IndexOf(node) + (after ? 1 : 0)};
}

bool InSameTree(const Range& range, const Node& node) {
  return &range.start().node->Root() == &node.Root();
}

int ToSign(std::strong_ordering order) { return order < 0 ? -1 : order > 0 ? 1 : 0; }

int ComparePoint(Range& range, Node& node, uint32_t offset) {
  if (!InSameTree(range, node)) {
    throw script::DomException("WrongDocumentError",
                               "The node provided and the Range are not in the same tree.");
  }
  const BoundaryPoint point = CheckedPoint(node, offset);
  return point < range.start() ? -1 : point > range.end() ? 1 : 0;
}

enum Comparison : uint16_t { kStartToStart, kStartToEnd, kEndToEnd, kEndToStart };

int CompareBoundaryPoints(Range& range, uint16_t how, Range& source) {
  if (how > kEndToStart) {
    throw script::DomException("NotSupportedError",
                               "The comparison method provided must be one of 'START_TO_START', "
                               "'START_TO_END', 'END_TO_END', or 'END_TO_START'.");
  }
  if (!InSameTree(range, *source.start().node)) {
    throw script::DomException("WrongDocumentError",
                               "The source range is in a different document than this range.");
  }
  const BoundaryPoint& ours = how == kStartToEnd || how == kEndToEnd ? range.end() : range.start();
  return ToSign(ours <=> (how >= kEndToEnd ? source.end() : source.start()));
}

bool IntersectsNode(Range& range, Node& node) {
  if (!InSameTree(range, node)) return false;
  return !node.parent() ||
         (PointBeside(node, false) < range.end() && PointBeside(node, true) > range.start());
}

void DeclareQueries(script::Members& members) {
  members.Attribute("startContainer", [](Range& self) { return self.start().node; });
  members.Attribute("startOffset", [](Range& self) { return self.start().offset; });
  members.Attribute("endContainer", [](Range& self) { return self.end().node; });
  members.Attribute("endOffset", [](Range& self) { return self.end().offset; });
  members.Attribute("collapsed", [](Range& self) { return self.start() == self.end(); });
  members.Attribute("commonAncestorContainer", [](Range& self) {
    return CommonAncestor(*self.start().node, *self.end().node);
  });
  members.Constant("START_TO_START", kStartToStart);
  members.Constant("START_TO_END", kStartToEnd);
  members.Constant("END_TO_END", kEndToEnd);
  members.Constant("END_TO_START", kEndToStart);
  members.Method("compareBoundaryPoints", CompareBoundaryPoints);
  members.Method("comparePoint", ComparePoint);
  members.Method("isPointInRange", [](Range& self, Node& node, uint32_t offset) {
    return InSameTree(self, node) && ComparePoint(self, node, offset) == 0;
  });
  members.Method("intersectsNode", IntersectsNode);
  members.Method("toString", &Range::ToString);
}

// The first node in tree order that starts at or after a point.
Node* NodeAfter(const BoundaryPoint& point) {
  Node* child = ChildAt(*point.node, point.offset);
  return child ? child : NextSkippingChildren(*point.node, nullptr);
}

}  // namespace

uint32_t LengthOf(const Node& node) {
  const CharacterData* data = AsCharacterData(&node);
  return data ? data->Length() : node.child_count();
}

std::strong_ordering BoundaryPoint::operator<=>(const BoundaryPoint& other) const {
  if (node == other.node) return offset <=> other.offset;
  if (Precedes(*other.node, *node)) return 0 <=> (other <=> *this);
  const Node* child = other.node;
  while (child && child->parent() != node) child = child->parent();
  return child && IndexOf(*child) < offset ? std::strong_ordering::greater
                                           : std::strong_ordering::less;
}

const script::Interface<Range> Range::kInterface("Range", nullptr, Declare);

void Range::Declare(script::Members& members) {
  members.Constructor([]() -> Range& { return Create(Window::Current().document()); });
  DeclareQueries(members);
  DeclareContents(members);
  members.Method("setStart", &Range::SetStart);
  members.Method("setEnd", &Range::SetEnd);
  const auto set_beside = [&](const char* name, void (Range::*set)(Node&, uint32_t), bool after) {
    members.Method(name, [set, after](Range& self, Node& node) {
      const BoundaryPoint point = PointBeside(node, after);
      (self.*set)(*point.node, point.offset);
    });
  };
  set_beside("setStartBefore", &Range::SetStart, false);
  set_beside("setStartAfter", &Range::SetStart, true);
  set_beside("setEndBefore", &Range::SetEnd, false);
  set_beside("setEndAfter", &Range::SetEnd, true);
  members.Method("collapse", [](Range& self, std::optional<bool> to_start) {
    to_start.value_or(false) ? self.end_ = self.start_ : self.start_ = self.end_;
  });
  members.Method("selectNode", [](Range& self, Node& node) {
    self.Select(PointBeside(node, false), PointBeside(node, true));
  });
  members.Method("selectNodeContents", [](Range& self, Node& node) {
    self.Select(CheckedPoint(node, 0), {&node, LengthOf(node)});
  });
  members.Method("cloneRange", [](Range& self) {
    Range& copy = Create(self.start_.node->document());
    copy.Select(self.start_, self.end_);
    return &copy;
  });
  // The standard says that it does nothing.
  members.Function("detach", [] {});
}

Range& Range::Create(Document& document) {
  auto& range = script::New<Range>(document);
  AddWeak(document.window().state().ranges, range);
  return range;
}

void Range::SetStart(Node& node, uint32_t offset) {
  const BoundaryPoint point = CheckedPoint(node, offset);
  Select(point, InSameTree(*this, node) && point <= end_ ? end_ : point);
}

void Range::SetEnd(Node& node, uint32_t offset) {
  const BoundaryPoint point = CheckedPoint(node, offset);
  Select(InSameTree(*this, node) && start_ <= point ? start_ : point, point);
}

std::string Range::ToString() const {
  const Text* first = AsText(start_.node);
  const Text* last = AsText(end_.node);
  if (start_.node == end_.node && AsCharacterData(start_.node)) {
    return first ? first->SubstringData(start_.offset, end_.offset - start_.offset) : "";
  }
  std::string joined = first ? first->SubstringData(start_.offset, UINT32_MAX) : "";
  const Node* stop = last ? last : NodeAfter(end_);
  for (const Node* node = NodeAfter(start_); node && node != stop;
       node = NextInTree(*node, nullptr)) {
    if (const Text* text = AsText(node)) joined += text->data();
  }
  return last ? joined + last->SubstringData(0, end_.offset) : joined;
}

void Range::DidInsert(const Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == node.parent() && point->offset > IndexOf(node)) ++point->offset;
  }
}

void Range::WillRemove(const Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == node.parent()) {
      if (point->offset > IndexOf(node)) --point->offset;
    } else if (node.Contains(point->node)) {
      *point = PointBeside(node, false);
    }
  }
}

void Range::DidReplaceData(const Node& node, uint32_t offset, uint32_t removed, uint32_t added) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node != &node || point->offset <= offset) continue;
    point->offset = point->offset <= offset + removed ? offset : point->offset + added - removed;
  }
}

void Range::DidSplit(const Node& text, uint32_t offset, Node& rest) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == &text && point->offset > offset) {
      *point = {&rest, point->offset - offset};
    } else if (point->node == text.parent() && point->offset == IndexOf(rest)) {
      ++point->offset;
    }
  }
}

void Range::WillMerge(CharacterData& text, const Node& next) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == &next) {
      *point = {&text, text.Length() + point->offset};
    } else if (point->node == next.parent() && point->offset == IndexOf(next)) {
      *point = {&text, text.Length()};
    }
  }
}

}  // namespace dom
