#include "renderer_proc/dom/tree.h"

#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/element_index.h"
#include "renderer_proc/dom/element_search.h"
#include "renderer_proc/dom/node_iterator.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/slots.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree_checks.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/dom/window.h"

namespace dom {
namespace {

using Nodes = std::vector<script::Root<Node>>;

// The children of `parent` after `previous` and before `next`.
Nodes ChildrenBetween(const Node& parent, const Node* previous, const Node* next) {
  Nodes nodes;
  Node* child = previous ? previous->next_sibling() : parent.first_child();
  for (; child != next; child = child->next_sibling()) nodes.emplace_back(child);
  return nodes;
}

Node* ChildBefore(const Node& parent, const Node* child) {
  return child ? child->previous_sibling() : parent.last_child();
}

bool IsWatched(const Node& parent) { return IsObserved(parent, MutationType::kChildList); }

}  // namespace

Tree::Tree(Node& parent, Node* newcomer)
    : parent_(parent), newcomer_(newcomer), old_parent_(newcomer ? newcomer->parent_ : nullptr) {}

bool Tree::BlurBeforeRemoving(const Node& node) {
  const Element* element = AsElement(&node);
  if (!element || !element->HasState(State::kFocusWithin)) return false;
  if (const auto& blur = node.window().state().will_remove_focus) blur();
  return true;
}

void Tree::Insert(Node& node, Node& parent, Node* before) {
  if (node.is_fragment() && !node.first_child_) return;
  Tree change(parent, &node);
  change.Release();
  Node* previous = ChildBefore(parent, before);
  change.Place(before);
  if (IsWatched(parent)) change.QueueRecord({}, previous, before);
  change.Finish();
}

void Tree::AppendToNewTree(Node& node, Node& parent) {
  Link(node, parent, nullptr);
  parent.ChildrenChanged();
}

void Tree::Remove(Node& node) {
  Tree change(*node.parent_, nullptr);
  Detach(node, Record::kQueue);
  change.Finish();
}

void Tree::Replace(Node& child, Node& node) {
  Node& parent = *child.parent_;
  Node* next = child.next_sibling_ == &node ? node.next_sibling_ : child.next_sibling_;
  Tree change(parent, &node);
  change.Release();
  if (&child != &node) Detach(child, Record::kSuppress);
  Node* previous = ChildBefore(parent, next);
  change.Place(next);
  if (IsWatched(parent)) {
    change.QueueRecord(&child != &node ? Nodes{child} : Nodes{}, previous, next);
  }
  change.Finish();
}

void Tree::ReplaceAll(Node* node, Node& parent) {
  bool has_run_script = node && BlurBeforeRemoving(*node);
  for (const Node& child : Children(parent)) {
    if (!BlurBeforeRemoving(child)) continue;
    has_run_script = true;
    break;
  }
  if (has_run_script && node) EnsureReplaceAllValidity(*node, parent);
  Tree change(parent, node);
  change.Release();
  const bool is_watched = IsWatched(parent);
  Nodes removed = is_watched ? ChildrenBetween(parent, nullptr, nullptr) : Nodes();
  while (parent.first_child_) Detach(*parent.first_child_, Record::kSuppress);
  change.Place(nullptr);
  if (is_watched && (parent.first_child_ || !removed.empty())) {
    change.QueueRecord(std::move(removed), nullptr, nullptr);
  }
  change.Finish();
}

void Tree::Adopt(Node& node, Document& document) {
  BlurBeforeRemoving(node);
  Node* old_parent = node.parent_;
  if (old_parent) Detach(node, Record::kQueue);
  MoveToDocument(node, document);
  if (old_parent) old_parent->ChildrenChanged();
  document.window().state().RunReactions();
}

void Tree::AttachShadowRoot(ShadowRoot& root) {
  Element& host = *root.host();
  HideChildren(host);
  host.EnsureRareData().shadow_root = &root;
  root.is_connected_ = host.is_connected_;
}

void Tree::Release() {
  if (old_parent_) return Detach(*newcomer_, Record::kQueue);
  // A fragment's children stay in it until their turn, where the collector can see them.
  if (newcomer_ && newcomer_->is_fragment() && newcomer_->first_child_ && IsWatched(*newcomer_)) {
    QueueTreeMutation(*newcomer_, {}, ChildrenBetween(*newcomer_, nullptr, nullptr), nullptr,
                      nullptr);
  }
}

void Tree::Place(Node* before) {
  if (!newcomer_) return;
  if (!newcomer_->is_fragment()) return PlaceOne(*newcomer_, before);
  while (Node* child = newcomer_->first_child_) {
    Detach(*child, Record::kSuppress);
    PlaceOne(*child, before);
  }
}

void Tree::PlaceOne(Node& node, Node* before) {
  Document& document = *parent_.document_;
  MoveToDocument(node, document);
  Link(node, parent_, before);
  ForEachAlive(document.window().state().ranges, [&](Range& range) { range.DidInsert(node); });
  if (parent_.rare_data_) DidLinkForSlots(node);
  if (parent_.is_connected_) {
    Connect(node);
    for (TreeObserver* observer : document.observers()) observer->DidInsert(node);
  }
  if (parent_.rare_data_) DidInsertForSlots(node);
}

void Tree::Connect(Node& root) {
  for (Node& node : ShadowIncludingDescendants(root)) {
    node.is_connected_ = true;
    if (Element* element = AsElement(&node)) AddToIndexes(*element);
    node.DidConnect();
    if (node.has_post_connection_steps_) post_connection_.emplace_back(node);
  }
}

void Tree::QueueRecord(Nodes removed, Node* previous, Node* next) const {
  QueueTreeMutation(parent_, ChildrenBetween(parent_, previous, next), removed, previous, next);
}

void Tree::Finish() {
  if (old_parent_ && old_parent_ != &parent_) old_parent_->ChildrenChanged();
  parent_.ChildrenChanged();
  for (const script::Root<Node>& node : post_connection_) {
    if (node->is_connected_) node->RunPostConnectionSteps();
  }
  parent_.window().state().RunReactions();
}

void Tree::Detach(Node& node, Record record) {
  Node& parent = *node.parent_;
  Node* previous = node.previous_sibling_;
  Node* next = node.next_sibling_;
  RealmState& state = node.window().state();
  const std::vector<TreeObserver*>& observers = node.document_->observers();

  ForEachAlive(state.ranges, [&](Range& range) { range.WillRemove(node); });
  ForEachAlive(state.node_iterators, [&](NodeIterator& iterator) { iterator.WillRemove(node); });
  if (parent.rare_data_) WillRemoveForSlots(node);
  if (parent.is_connected_) {
    for (TreeObserver* observer : observers) observer->WillRemove(node);
  }
  Unlink(node);
  if (parent.is_connected_) {
    Disconnect(node);
    for (TreeObserver* observer : observers) observer->DidRemove(node, parent, previous, next);
  }
  if (parent.rare_data_) DidRemoveForSlots(node, parent);
  if (state.observed_mutations == 0) return;
  AddTransientObservers(node, parent);
  if (record == Record::kQueue && IsWatched(parent)) {
    QueueTreeMutation(parent, {}, Nodes{node}, previous, next);
  }
}

void Tree::Disconnect(Node& root) {
  for (Node& node : ShadowIncludingDescendants(root)) {
    node.is_connected_ = false;
    if (Element* element = AsElement(&node)) RemoveFromIndexes(*element);
    node.DidDisconnect();
  }
}

void Tree::MoveToDocument(Node& root, Document& document) {
  if (root.document_ == &document) return;
  for (Node& node : ShadowIncludingDescendants(root)) {
    node.document_ = &document;
    if (node.rare_data_) {
      for (Node* attr : node.rare_data_->attr_nodes) attr->document_ = &document;
    }
    node.DidAdopt();
  }
}

void Tree::Link(Node& node, Node& parent, Node* before) {
  Node* previous = ChildBefore(parent, before);
  node.parent_ = &parent;
  node.previous_sibling_ = previous;
  node.next_sibling_ = before;
  (previous ? previous->next_sibling_ : parent.first_child_) = &node;
  (before ? before->previous_sibling_ : parent.last_child_) = &node;
  ++parent.child_count_;
  if (node.is_element()) ++parent.child_element_count_;
  DidChangeChildren(parent, node);
}

void Tree::Unlink(Node& node) {
  Node& parent = *node.parent_;
  Node* previous = node.previous_sibling_;
  Node* next = node.next_sibling_;
  (previous ? previous->next_sibling_ : parent.first_child_) = next;
  (next ? next->previous_sibling_ : parent.last_child_) = previous;
  node.parent_ = node.previous_sibling_ = node.next_sibling_ = nullptr;
  --parent.child_count_;
  if (node.is_element()) --parent.child_element_count_;
  DidChangeChildren(parent, node);
}

void Tree::DidChangeChildren(Node& parent, const Node& child) {
  if (parent.rare_data_) ++parent.rare_data_->children_version;
  if (!child.is_element()) return;
  for (Node* each = &parent; each && each->is_seen_by_collection_; each = each->parent_) {
    each->is_seen_by_collection_ = false;
    if (each->rare_data_) ElementSearch::RestartAll(*each->rare_data_);
  }
}

}  // namespace dom
