#pragma once

#include <vector>

#include "renderer_proc/dom/node.h"

namespace dom {

class ShadowRoot;

// DOM's mutation algorithms: the only code that links and unlinks nodes. Each makes its whole
// change, telling observers, ranges and collections as it goes, and only then runs the steps that
// may run script. None checks that the change is allowed; Node's methods do.
class Tree {
 public:
  // A fragment stands for its children. A node that has a parent is first removed from it.
  static void Insert(Node& node, Node& parent, Node* before);
  static void Append(Node& node, Node& parent) { Insert(node, parent, nullptr); }
  // For building a tree that nothing else has seen, out of nodes of one document. Runs no script.
  static void AppendToNewTree(Node& node, Node& parent);
  static void Remove(Node& node);
  static void Replace(Node& child, Node& node);
  static void ReplaceAll(Node* node, Node& parent);
  static void Adopt(Node& node, Document& document);
  // For a new root, which knows its host.
  static void AttachShadowRoot(ShadowRoot& root);

  // Chromium: the focused element hears `blur` before it is removed, and its listeners may change
  // the tree. So call this first, and if it returns true check again what was checked.
  static bool BlurBeforeRemoving(const Node& node);

  static void DidChangeChildText(Node& parent) { parent.ChildrenChanged(); }

  // A live collection marks each node whose children it has looked through, and a change under an
  // unmarked node concerns no collection. So a run of changes walks up the tree only once.
  static void MarkAsSeenByCollection(Node& node) { node.is_seen_by_collection_ = true; }
  static bool IsSeenByCollection(const Node& node) { return node.is_seen_by_collection_; }

 private:
  enum class Record { kQueue, kSuppress };

  Tree(Node& parent, Node* newcomer);

  // Takes the newcomer, or a fragment's children, from where they are and puts them in the parent.
  void Release();
  void Place(Node* before);
  void PlaceOne(Node& node, Node* before);
  void Connect(Node& root);
  void QueueRecord(std::vector<script::Root<Node>> removed, Node* previous, Node* next) const;
  void Finish();

  static void Detach(Node& node, Record record);
  static void Disconnect(Node& root);
  static void MoveToDocument(Node& root, Document& document);
  static void Link(Node& node, Node& parent, Node* before);
  static void Unlink(Node& node);
  static void DidChangeChildren(Node& parent, const Node& child);

  Node& parent_;
  Node* newcomer_;
  Node* old_parent_;
  std::vector<script::Root<Node>> post_connection_;
};

}  // namespace dom
