#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/mutation_observer.h"
#include "renderer_proc/dom/node.h"

namespace dom {

class Attr;
class ElementSearch;
class ShadowRoot;

// What few nodes have, kept apart so that the others stay small.
struct RareData {
  void Trace(script::Tracer& tracer) const;

  std::vector<RegisteredObserver> registered_observers;
  // See SameObject.
  std::vector<std::pair<Atom, script::Object*>> companions;
  // Those of an element's attributes that script has asked for as nodes.
  std::vector<Attr*> attr_nodes;

  // A host's.
  ShadowRoot* shadow_root = nullptr;
  // The root of this node's tree, and the slot that shows this node. Both are reached by way of
  // the parent.
  ShadowRoot* containing_shadow_root = nullptr;
  Element* assigned_slot = nullptr;
  // For a slot: how many nodes it shows.
  uint32_t assigned_count = 0;

  // Counts the changes to the list of children.
  uint64_t children_version = 0;
  // The collections rooted here, by their keys, and the searches of those that remember anything.
  absl::flat_hash_map<std::string, script::Weak<script::Object>> collections;
  std::vector<script::Weak<ElementSearch>> begun_searches;
};

// Web IDL's [SameObject], as for `classList`: the node's one object under `key`, which `make`
// returns a reference to on first use.
template <typename Make>
auto& SameObject(Node& node, Atom key, Make make) {
  using T = std::remove_reference_t<decltype(make())>;
  RareData& data = node.EnsureRareData();
  for (const auto& [name, object] : data.companions) {
    if (name == key) return static_cast<T&>(*object);
  }
  T& made = make();
  data.companions.emplace_back(key, &made);
  return made;
}

}  // namespace dom
