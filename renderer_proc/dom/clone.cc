#include "renderer_proc/dom/clone.h"

#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/window.h"

namespace dom {
namespace {

// Pairs of a node and its copy, which has no children yet.
using Work = std::vector<std::pair<const Node*, Node*>>;

// A template's content is a tree apart, which waits its turn so that nothing recurses.
void NoteContent(const Node& node, Node& copy, Work& work) {
  const Element* element = AsElement(&node);
  if (const DocumentFragment* content = element ? element->TemplateContent() : nullptr) {
    work.emplace_back(content, AsElement(&copy)->TemplateContent());
  }
}

void CloneChildren(const Node& root, Node& root_copy, Work& work) {
  Document& document = root_copy.document();
  Node* parent = &root_copy;
  for (const Node* node = root.first_child(); node;) {
    Node& copy = node->CloneInto(document);
    parent->is_connected() ? Tree::Append(copy, *parent) : Tree::AppendToNewTree(copy, *parent);
    NoteContent(*node, copy, work);
    if (node->first_child()) {
      node = node->first_child();
      parent = &copy;
      continue;
    }
    while (!node->next_sibling() && node->parent() != &root) {
      node = node->parent();
      parent = parent->parent();
    }
    node = node->next_sibling();
  }
}

}  // namespace

Node& CloneTree(const Node& node, Document& document, bool deep) {
  Node& copy = node.CloneInto(document);
  Work work;
  if (deep) {
    NoteContent(node, copy, work);
    CloneChildren(node, copy, work);
  }
  while (!work.empty()) {
    const auto [content, content_copy] = work.back();
    work.pop_back();
    CloneChildren(*content, *content_copy, work);
  }
  document.window().state().UpgradeTree(copy);
  return copy;
}

}  // namespace dom
