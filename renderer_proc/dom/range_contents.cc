// The methods of Range that copy or change the tree.
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/clone.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/tree_checks.h"
#include "script/bindings.h"

namespace dom {
namespace {

using Nodes = std::vector<script::Root<Node>>;

// The inclusive ancestors of `node` that are below `top`, outermost first.
Nodes PathBelow(const Node& top, Node* node) {
  Nodes path;
  for (; node != &top; node = node->parent()) path.emplace_back(node);
  std::ranges::reverse(path);
  return path;
}

// Copies or moves what lies between two points. The standard recurses into the nodes that the
// ends cut through; this goes down those two paths in a loop.
class Cutter {
 public:
  Cutter(BoundaryPoint start, BoundaryPoint end, bool keep_originals)
      : start_(start), end_(end), keep_originals_(keep_originals) {}

  void CutInto(Node& fragment) {
    Node& top = *CommonAncestor(*start_.node, *end_.node);
    if (AsCharacterData(&top)) {
      fragment.AppendChild(CutText(top, start_.offset, end_.offset));
      return;
    }
    const Nodes left = PathBelow(top, start_.node);
    const Nodes right = PathBelow(top, end_.node);
    const Nodes middle =
        Siblings(left.empty() ? ChildAt(top, start_.offset) : left[0]->next_sibling(),
                 right.empty() ? ChildAt(top, end_.offset) : right[0].get());
    if (!left.empty()) fragment.AppendChild(CutLeftSide(left));
    Transfer(middle, fragment);
    CutRightSide(right, fragment);
  }

 private:
  static Nodes Siblings(Node* first, const Node* stop) {
    Nodes nodes;
    for (; first && first != stop; first = first->next_sibling()) nodes.emplace_back(first);
    return nodes;
  }

  void Transfer(const Nodes& nodes, Node& target) const {
    for (Node* node : nodes) {
      target.AppendChild(keep_originals_ ? CloneTree(*node, node->document(), true) : *node);
    }
  }

  Node& CutText(Node& node, uint32_t from, uint32_t to) const {
    CharacterData& text = *AsCharacterData(&node);
    Node& copy = node.CloneInto(node.document());
    AsCharacterData(&copy)->SetData(text.SubstringData(from, to - from));
    if (!keep_originals_) text.ReplaceData(from, to - from, "");
    return copy;
  }

  // From the inside out, so that the changes come in tree order.
  Node& CutLeftSide(const Nodes& path) const {
    Node* inner_copy = nullptr;
    for (size_t i = path.size(); i-- > 0;) {
      Node& node = *path[i];
      if (AsCharacterData(&node)) {
        inner_copy = &CutText(node, start_.offset, LengthOf(node));
        continue;
      }
      Node& copy = CloneTree(node, node.document(), false);
      if (inner_copy) copy.AppendChild(*inner_copy);
      Node* first = inner_copy ? path[i + 1]->next_sibling() : ChildAt(node, start_.offset);
      Transfer(Siblings(first, nullptr), copy);
      inner_copy = &copy;
    }
    return *inner_copy;
  }

  void CutRightSide(const Nodes& path, Node& fragment) const {
    Node* outer_copy = &fragment;
    for (size_t i = 0; i < path.size(); ++i) {
      Node& node = *path[i];
      if (AsCharacterData(&node)) {
        outer_copy->AppendChild(CutText(node, 0, end_.offset));
        return;
      }
      outer_copy = &outer_copy->AppendChild(CloneTree(node, node.document(), false));
      const Node* stop = i + 1 < path.size() ? path[i + 1].get() : ChildAt(node, end_.offset);
      Transfer(Siblings(node.first_child(), stop), *outer_copy);
    }
  }

  BoundaryPoint start_;
  BoundaryPoint end_;
  bool keep_originals_;
};

}  // namespace

void Range::DeclareContents(script::Members& members) {
  members.Method("cloneContents", [](Range& self) { return &self.TakeContents(true); });
  members.Method("extractContents", [](Range& self) { return &self.TakeContents(false); });
  members.Method("deleteContents", [](Range& self) { self.TakeContents(false); });
  members.Method("insertNode", &Range::InsertNode);
  members.Method("surroundContents", &Range::SurroundContents);
}

DocumentFragment& Range::TakeContents(bool keep_originals) {
  DocumentFragment& fragment = start_.node->document().CreateFragment();
  if (start_ == end_) return fragment;
  Cutter cutter(start_, end_, keep_originals);
  if (!keep_originals) {
    // The range collapses to the gap that is left.
    Node& top = *CommonAncestor(*start_.node, *end_.node);
    const Nodes left = PathBelow(top, start_.node);
    const BoundaryPoint gap = left.empty() ? start_ : BoundaryPoint{&top, IndexOf(*left[0]) + 1};
    Select(gap, gap);
  }
  cutter.CutInto(fragment);
  return fragment;
}

void Range::InsertNode(Node& node) {
  Text* text = AsText(start_.node);
  Node* parent = text ? text->parent() : start_.node;
  if (!parent || start_.node == &node) {
    throw script::DomException("HierarchyRequestError", "The node cannot be inserted here.");
  }
  Node* before = text ? text : ChildAt(*parent, start_.offset);
  EnsurePreInsertValidity(node, *parent, before);
  if (text) before = &text->Split(start_.offset);
  if (before == &node) before = node.next_sibling();
  node.Remove();
  const uint32_t count = node.is_fragment() ? node.child_count() : 1;
  const uint32_t after = (before ? IndexOf(*before) : parent->child_count()) + count;
  parent->InsertBefore(node, before);
  if (start_ == end_) SetEnd(*parent, std::min(after, parent->child_count()));
}

void Range::SurroundContents(Node& parent) {
  const auto container = [](Node* node) { return node->is_text() ? node->parent() : node; };
  if (container(start_.node) != container(end_.node)) {
    throw script::DomException("InvalidStateError",
                               "The Range has partially selected a non-Text node.");
  }
  if (parent.is_document() || parent.is_fragment() || parent.type() == NodeType::kDocumentType) {
    throw script::DomException("InvalidNodeTypeError",
                               "The node provided is of type '" + parent.NodeName() + "'.");
  }
  DocumentFragment& contents = TakeContents(false);
  if (parent.first_child()) Tree::ReplaceAll(nullptr, parent);
  InsertNode(parent);
  parent.AppendChild(contents);
  if (!parent.parent()) return;
  const uint32_t index = IndexOf(parent);
  Select({parent.parent(), index}, {parent.parent(), index + 1});
}

}  // namespace dom
