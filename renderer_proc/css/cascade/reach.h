#pragma once

#include <limits>

#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "renderer_proc/css/selectors/keys.h"

// Says, from the selectors alone, which elements may match differently after a change. With
// `.open li` in a sheet, toggling `open` reaches the <li>s below the element, and nothing else.
// Chromium calls these invalidation sets.
namespace css {

// The elements that have one of some keys. With kNone among them, every element.
class KeySet {
 public:
  bool empty() const { return keys_.empty(); }
  void Add(Key key) { keys_.insert(key); }
  bool Contains(const dom::Element& element) const;

 private:
  absl::flat_hash_set<Key> keys_;
};

struct Targets {
  KeySet children;
  // At any depth.
  KeySet descendants;

  bool empty() const { return children.empty() && descendants.empty(); }
  static const Targets& Everything();
};

// Of a change to one key of one element.
struct Reach {
  static constexpr int kAllSiblings = std::numeric_limits<int>::max();

  bool self = false;
  Targets below;
  // Among the siblings that follow, as seen from the parent, and up to so many of them.
  Targets beside;
  int sibling_count = 0;
  // The key is inside a :has(), so the change counts as one of Key::kHas on the elements above.
  bool is_inside_has = false;
  // The selector is too tangled to follow.
  bool everything = false;
};

class ReachTable {
 public:
  void Add(const ComplexSelector& selector);

  // Null if no selector cares. Key::kStructure is for a child that comes or goes.
  const Reach* Find(Key key) const;
  // How many siblings after a new or removed one can notice it without `~` or :nth-child().
  int longest_sibling_chain() const { return longest_sibling_chain_; }

 private:
  struct Path;
  void AddComplex(const ComplexSelector& selector, Path path);
  void AddSimple(const SimpleSelector& simple, const Path& path);
  void AddList(const SimpleSelector& simple, const Path& path);
  void AddKey(Key key, const Path& path);

  absl::node_hash_map<Key, Reach> reaches_;
  int longest_sibling_chain_ = 0;
};

}  // namespace css
