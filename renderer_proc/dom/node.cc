#include "renderer_proc/dom/node.h"

#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/tree_checks.h"

namespace dom {
namespace {

Element* SkipForward(Node* node) {
  while (node && !node->is_element()) node = node->next_sibling();
  return static_cast<Element*>(node);
}

Element* SkipBack(Node* node) {
  while (node && !node->is_element()) node = node->previous_sibling();
  return static_cast<Element*>(node);
}

template <typename Nodes>
std::string JoinText(Nodes nodes) {
  std::string joined;
  for (const Node& node : nodes) {
    if (const Text* text = AsText(&node)) joined += text->data();
  }
  return joined;
}

}  // namespace

Node::Node(NodeType type, Document* document)
    : type_(type),
      is_connected_(!document),
      document_(document ? document : static_cast<Document*>(this)) {}

Node::~Node() = default;

Element* Node::FirstElementChild() const { return SkipForward(first_child_); }
Element* Node::LastElementChild() const { return SkipBack(last_child_); }
Element* Node::PreviousElementSibling() const { return SkipBack(previous_sibling_); }
Element* Node::NextElementSibling() const { return SkipForward(next_sibling_); }

Node& Node::Root() const {
  if (ShadowRoot* root = ContainingShadowRoot(*this)) return *root;
  if (is_connected_) return *document_;
  Node* root = const_cast<Node*>(this);
  while (root->parent_) root = root->parent_;
  return *root;
}

bool Node::Contains(const Node* other) const {
  if (!other || other->is_connected_ != is_connected_) return false;
  if (!first_child_) return other == this;
  while (other && other != this) other = other->parent_;
  return other != nullptr;
}

std::string Node::DescendantText() const { return JoinText(InclusiveDescendants(*this)); }
std::string Node::ChildText() const { return JoinText(Children(*this)); }

Node& Node::InsertBefore(Node& node, Node* child) {
  EnsurePreInsertValidity(node, *this, child);
  if (Tree::BlurBeforeRemoving(node)) EnsurePreInsertValidity(node, *this, child);
  Tree::Insert(node, *this, child == &node ? node.next_sibling_ : child);
  return node;
}

Node& Node::ReplaceChild(Node& node, Node& child) {
  EnsureReplaceValidity(node, *this, child);
  if (Tree::BlurBeforeRemoving(node) || Tree::BlurBeforeRemoving(child)) {
    EnsureReplaceValidity(node, *this, child);
  }
  Tree::Replace(child, node);
  return child;
}

Node& Node::RemoveChild(Node& child) {
  if (child.parent_ != this) {
    throw script::DomException("NotFoundError",
                               "The node to be removed is not a child of this node.");
  }
  if (Tree::BlurBeforeRemoving(child) && child.parent_ != this) {
    throw script::DomException("NotFoundError",
                               "The node to be removed is no longer a child of this node. Perhaps "
                               "it was moved in a 'blur' event handler?");
  }
  Tree::Remove(child);
  return child;
}

void Node::Remove() {
  if (parent_) parent_->RemoveChild(*this);
}

void Node::ReplaceChildrenWithText(std::string text) {
  Tree::ReplaceAll(text.empty() ? nullptr : &document_->CreateTextNode(std::move(text)), *this);
}

RareData& Node::EnsureRareData() {
  if (!rare_data_) rare_data_ = std::make_unique<RareData>();
  return *rare_data_;
}

web::EventTarget* Node::GetTheParent(const web::Event& /*event*/) {
  return rare_data_ && rare_data_->assigned_slot ? rare_data_->assigned_slot : parent_;
}

web::EventTarget* Node::containing_shadow_host() {
  const ShadowRoot* root = ContainingShadowRoot(*this);
  return root ? root->host() : nullptr;
}

bool Node::is_in_closed_shadow_tree() {
  const ShadowRoot* root = ContainingShadowRoot(*this);
  return root && root->is_closed();
}

bool Node::HasPassiveListenersByDefault() const {
  return is_document() || this == document_->document_element() || this == document_->body();
}

void Node::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  // The last child and the previous sibling are reached by way of the parent.
  tracer.Visit(document_, parent_, first_child_, next_sibling_, rare_data_);
}

void RareData::Trace(script::Tracer& tracer) const {
  tracer.Visit(registered_observers, companions, attr_nodes, shadow_root);
}

}  // namespace dom
