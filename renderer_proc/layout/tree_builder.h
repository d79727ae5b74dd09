#pragma once

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/layout/box.h"
#include "renderer_proc/layout/scrollers.h"

namespace layout {

// Makes boxes for nodes. A change to the document only marks the box whose list of children is
// stale. Rebuild makes those lists again, and keeps every box that is still right, with its layout.
class TreeBuilder {
 public:
  explicit TreeBuilder(Scrollers& scrollers) : scrollers_(scrollers) {}

  bool has_work() const { return !stale_.empty(); }
  void Rebuild(Box& viewport);

  Box* BoxOf(const dom::Element& element, css::Pseudo pseudo) const;

  // Returns false if the node's children are not rendered.
  bool ChildrenDidChange(dom::Node& parent);
  // The boxes of the node and its descendants are let go at once, as the nodes may be collected.
  void Detach(dom::Node& root);
  void StyleDidChange(const css::StyleChange& change);
  // What layout reads from the element itself may have changed.
  void ElementDidChange(dom::Element& element);

 private:
  // The list of one box's children while it is being made.
  struct Collection {
    Box& parent;
    std::vector<Box*> boxes;
    // Whether white space would now lie between two inline things.
    bool keeps_spaces = false;
  };

  void MarkStale(Box& box);
  void BuildChildren(Box& box);
  void CollectChildren(Collection& collection);
  void CollectDescendants(Collection& collection, dom::Node& root);
  bool CollectNode(Collection& collection, dom::Node& node);
  void CollectText(Collection& collection, dom::Node& text);
  void CollectPseudo(Collection& collection, dom::Element& element, css::Pseudo pseudo);
  void Add(Collection& collection, Box& box);
  Box& Attach(Collection& collection, Box& box);
  void Kill(Box& box);

  void ReplaceBoxes(const css::StyleChange& change);
  void SetStyle(Box& box, const css::StylePtr& style, css::Change needs);
  void PassOnInherited(Box& box, css::Change needs);

  Scrollers& scrollers_;
  std::vector<Box*> stale_;
  // Deleted at the end of Rebuild, when nothing points to them.
  std::vector<Box*> garbage_;
  absl::flat_hash_map<std::pair<const dom::Node*, css::Pseudo>, Box*> pseudo_boxes_;
  bool uses_counters_ = false;
  // Some element is too deep to have a box.
  bool has_flattened_ = false;
  // An element without a box whose children are known to be collected by the next Rebuild.
  const dom::Node* last_covered_ = nullptr;
};

}  // namespace layout
