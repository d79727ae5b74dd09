#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/element.h"

namespace dom {

class NodeIterator;
class Range;

// How the DOM's algorithms reach custom elements, which html/ defines.
class CustomElementHooks {
 public:
  // For those elements of a new tree whose names are defined.
  virtual void QueueUpgrades(Node& root) = 0;
  // Runs what was queued by the operation that is ending.
  virtual void RunReactions() = 0;

 protected:
  ~CustomElementHooks() = default;
};

// What the DOM's algorithms share across all the documents of a window.
struct RealmState {
  using Maker = std::function<Element&(const ElementInit&)>;

  // By local name. The empty name's maker is for all the others.
  absl::flat_hash_map<Atom, Maker> html_elements;
  absl::flat_hash_map<Atom, Maker> svg_elements;

  // A bit for each MutationType that has ever been observed, so that most pages never look.
  unsigned observed_mutations = 0;

  // These follow the nodes that they point at.
  std::vector<script::Weak<Range>> ranges;
  std::vector<script::Weak<NodeIterator>> node_iterators;

  // Called before the focused element is removed, while script may still run.
  std::function<void()> will_remove_focus;

  // Where the start tag is, while the parser gives an element its attributes.
  std::optional<script::Location> parser_location;

  // Null until a custom element is defined.
  CustomElementHooks* custom_elements = nullptr;

  void QueueUpgrades(Node& root) const {
    if (custom_elements) custom_elements->QueueUpgrades(root);
  }
  void UpgradeTree(Node& root) const {
    QueueUpgrades(root);
    RunReactions();
  }
  void RunReactions() const {
    if (custom_elements) custom_elements->RunReactions();
  }
};

// Calls `visit` on each that is still alive, and forgets the others.
template <typename T, typename Visit>
void ForEachAlive(std::vector<script::Weak<T>>& list, Visit visit) {
  if (list.empty()) return;
  std::erase_if(list, [](const script::Weak<T>& each) { return !each.get(); });
  for (const script::Weak<T>& each : list) {
    if (T* object = each.get()) visit(*object);
  }
}

// Adds to a list, making room by forgetting the dead before it grows.
template <typename T>
void AddWeak(std::vector<script::Weak<T>>& list, T& object) {
  if (list.size() == list.capacity()) {
    ForEachAlive(list, [](T&) {});
    list.reserve(list.size() * 2);
  }
  list.emplace_back(object);
}

}  // namespace dom
