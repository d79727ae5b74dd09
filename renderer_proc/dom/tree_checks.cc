#include "renderer_proc/dom/tree_checks.h"

#include "absl/functional/function_ref.h"
#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"

namespace dom {
namespace {

script::Exception HierarchyError(std::string_view message) {
  return script::DomException("HierarchyRequestError", message);
}

// The parent, or for a shadow root or a template's content its host.
const Node* ParentOrHost(const Node& node) {
  return node.is_fragment() ? static_cast<const DocumentFragment&>(node).host() : node.parent();
}

void EnsureNoCycle(const Node& node, const Node& parent) {
  if (!parent.is_element() && !parent.is_fragment() && !parent.is_document()) {
    throw HierarchyError("This node type does not support this method.");
  }
  // A leaf contains nothing but itself, which spares the walk when a deep tree is built.
  const bool is_leaf =
      !node.first_child() && !IsHtmlElement(&node, "template"_atom) && !ShadowRootOf(node);
  for (const Node* each = &parent; each; each = is_leaf ? nullptr : ParentOrHost(*each)) {
    if (each == &node) throw HierarchyError("The new child element contains the parent.");
  }
}

void EnsureTypeFits(const Node& node, const Node& parent) {
  const bool misfit =
      node.is_document() || node.type() == NodeType::kAttribute ||
      (parent.is_document() ? node.is_text() : node.type() == NodeType::kDocumentType);
  if (!misfit) return;
  throw HierarchyError(base::StrCat("Nodes of type '", node.NodeName(),
                                    "' may not be inserted inside nodes of type '",
                                    parent.NodeName(), "'."));
}

// Checks, child by child, that a document has at most a doctype and then one element.
class DocumentOutline {
 public:
  void Add(const Node& child, bool is_new) {
    if (child.is_element()) {
      if (has_element_) throw HierarchyError("Only one element on document allowed.");
      has_element_ = true;
    } else if (child.type() == NodeType::kDocumentType) {
      if (has_element_) {
        throw HierarchyError(is_new ? "Can't insert a doctype after the root element."
                                    : "Can't insert an element before a doctype.");
      }
      if (has_doctype_) throw HierarchyError("Only one doctype on document allowed.");
      has_doctype_ = true;
    }
  }

  void AddNew(const Node& node, const Node& document) {
    if (!node.is_fragment()) return Add(node, true);
    for (const Node& child : Children(node)) {
      EnsureTypeFits(child, document);
      Add(child, true);
    }
  }

 private:
  bool has_element_ = false;
  bool has_doctype_ = false;
};

// `node` is to go before `place`, or last. `stays` says which of the old children remain.
void EnsureFits(const Node& node, const Node& parent, const Node* place,
                absl::FunctionRef<bool(const Node&)> stays) {
  EnsureTypeFits(node, parent);
  if (!parent.is_document()) return;
  DocumentOutline outline;
  for (const Node& child : Children(parent)) {
    if (&child == place) outline.AddNew(node, parent);
    if (stays(child)) outline.Add(child, false);
  }
  if (!place) outline.AddNew(node, parent);
}

}  // namespace

void EnsurePreInsertValidity(const Node& node, const Node& parent, const Node* before) {
  EnsureNoCycle(node, parent);
  if (before && before->parent() != &parent) {
    throw script::DomException(
        "NotFoundError",
        "The node before which the new node is to be inserted is not a child of this node.");
  }
  EnsureFits(node, parent, before, [](const Node&) { return true; });
}

void EnsureReplaceValidity(const Node& node, const Node& parent, const Node& child) {
  EnsureNoCycle(node, parent);
  if (child.parent() != &parent) {
    throw script::DomException("NotFoundError",
                               "The node to be replaced is not a child of this node.");
  }
  EnsureFits(node, parent, &child, [&](const Node& old) { return &old != &child; });
}

void EnsureReplaceAllValidity(const Node& node, const Node& parent) {
  EnsureNoCycle(node, parent);
  EnsureFits(node, parent, nullptr, [](const Node&) { return false; });
}

}  // namespace dom
