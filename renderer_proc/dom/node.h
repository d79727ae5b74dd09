#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "renderer_proc/web/events/event_target.h"

namespace layout {
struct Box;
}

namespace dom {

class Document;
class Element;
class Window;
struct RareData;

// The numbers are those of Node.nodeType.
enum class NodeType : uint8_t {
  kElement = 1,
  kAttribute = 2,
  kText = 3,
  kCdataSection = 4,
  kProcessingInstruction = 7,
  kComment = 8,
  kDocument = 9,
  kDocumentType = 10,
  kDocumentFragment = 11,
};

// One node of a tree. A node keeps its whole tree alive, so while one node of it is on the stack,
// plain pointers to the others are safe until the tree is changed. traversal.h walks trees.
class Node : public web::EventTarget {
 public:
  static const script::Interface<Node> kInterface;
  ~Node() override;

  NodeType type() const { return type_; }
  bool is_element() const { return type_ == NodeType::kElement; }
  bool is_text() const { return type_ == NodeType::kText || type_ == NodeType::kCdataSection; }
  bool is_document() const { return type_ == NodeType::kDocument; }
  bool is_fragment() const { return type_ == NodeType::kDocumentFragment; }

  // DOM's "node document". A document's is itself.
  Document& document() const { return *document_; }
  Window& window() const;
  // Whether the root of its tree is a document, or a shadow root whose host is connected.
  bool is_connected() const { return is_connected_; }
  // Whether that is the window's document, and not one made by DOMParser or the like.
  bool IsInActiveDocument() const;

  Node* parent() const { return parent_; }
  Node* first_child() const { return first_child_; }
  Node* last_child() const { return last_child_; }
  Node* previous_sibling() const { return previous_sibling_; }
  Node* next_sibling() const { return next_sibling_; }
  uint32_t child_count() const { return child_count_; }
  uint32_t child_element_count() const { return child_element_count_; }

  Element* parent_element() const;
  Element* FirstElementChild() const;
  Element* LastElementChild() const;
  Element* PreviousElementSibling() const;
  Element* NextElementSibling() const;

  Node& Root() const;
  // Whether `other` is this node or inside it.
  bool Contains(const Node* other) const;

  virtual std::string NodeName() const = 0;
  // The data of all Text nodes inside it, or of its children only.
  std::string DescendantText() const;
  std::string ChildText() const;

  // These throw what DOM's methods of the same names throw, and may run script.
  Node& InsertBefore(Node& node, Node* child);
  Node& AppendChild(Node& node) { return InsertBefore(node, nullptr); }
  Node& ReplaceChild(Node& node, Node& child);
  Node& RemoveChild(Node& child);
  void Remove();
  // Replaces all children with one Text node, or none if `text` is empty.
  void ReplaceChildrenWithText(std::string text);

  // A copy without children. CloneTree (clone.h) copies those too.
  virtual Node& CloneInto(Document& document) const = 0;

  // layout's, which keeps it right. Not traced.
  layout::Box* layout_box() const { return layout_box_; }
  void set_layout_box(layout::Box* box) { layout_box_ = box; }

  // What few nodes have; see rare_data.h.
  RareData* rare_data() const { return rare_data_.get(); }
  RareData& EnsureRareData();

  web::EventTarget* GetTheParent(const web::Event& event) override;
  web::EventTarget* containing_shadow_host() override;
  bool is_in_closed_shadow_tree() override;
  bool HasPassiveListenersByDefault() const override;
  void Trace(script::Tracer& tracer) const override;

 protected:
  // A document passes null.
  Node(NodeType type, Document* document);

  // What a kind of node does as its tree changes. Each is called for every node of a subtree.
  // These two must neither run script nor change the tree:
  virtual void DidConnect() {}
  virtual void DidDisconnect() {}
  // These come once the change is whole, and may. The first is DOM's "post-connection steps",
  // for nodes that asked for it. The second is also called when a child's text changes.
  virtual void RunPostConnectionSteps() {}
  virtual void ChildrenChanged() {}
  void RequestPostConnectionSteps() { has_post_connection_steps_ = true; }
  virtual void DidAdopt() {}

 private:
  friend class Tree;

  NodeType type_;
  bool is_connected_ = false;
  bool has_post_connection_steps_ = false;
  bool is_seen_by_collection_ = false;
  uint32_t child_count_ = 0;
  uint32_t child_element_count_ = 0;
  Document* document_;
  Node* parent_ = nullptr;
  Node* first_child_ = nullptr;
  Node* last_child_ = nullptr;
  Node* previous_sibling_ = nullptr;
  Node* next_sibling_ = nullptr;
  layout::Box* layout_box_ = nullptr;
  std::unique_ptr<RareData> rare_data_;
};

}  // namespace dom
