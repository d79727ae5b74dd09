#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "renderer_proc/css/selectors/selector.h"

// A key stands for one thing that a selector can ask of an element, such as "has the class `done`".
// Rules are filed by key, and so is what a change can affect.
namespace css {

enum class Key : uintptr_t { kNone = 0, kEmpty = 5, kHas = 6, kStructure = 7 };

// An atom's address leaves its low bits free to say which kind of name it is.
inline Key NameKey(dom::Atom name, uintptr_t kind) {
  return static_cast<Key>(reinterpret_cast<uintptr_t>(&name.text()) | kind);
}
inline Key TypeKey(dom::Atom name) { return NameKey(name, 0); }
inline Key IdKey(dom::Atom name) { return NameKey(name, 1); }
inline Key ClassKey(dom::Atom name) { return NameKey(name, 2); }
inline Key AttributeKey(dom::Atom name) { return NameKey(name, 3); }
inline Key StateKey(dom::State state) {
  return static_cast<Key>(static_cast<uintptr_t>(state) << 3 | 4);
}

// The rarest key that every element matching the compound must have, or kNone.
Key RequiredKey(const CompoundSelector& compound);

template <typename Visit>
void ForEachKey(const dom::Element& element, Visit visit) {
  visit(TypeKey(element.local_name()));
  if (!element.id().empty()) visit(IdKey(element.id()));
  for (const dom::Atom name : element.classes()) visit(ClassKey(name));
  for (const dom::Attribute& attribute : element.attributes_with_stale_style()) {
    visit(AttributeKey(attribute.name.local_name));
  }
}

// A counting Bloom filter of the keys of the ancestors of the element being styled. It refutes most
// selectors like `.sidebar a` without a walk up the tree.
class AncestorFilter {
 public:
  void Push(const dom::Element& ancestor);
  void Pop();
  bool MayHave(Key key) const { return counts_[SlotOf(key)] != 0; }

 private:
  static constexpr int kBits = 11;
  // Fibonacci hashing.
  static size_t SlotOf(Key key) {
    return static_cast<uint64_t>(key) * 0x9E3779B97F4A7C15 >> (64 - kBits);
  }

  std::array<int, 1 << kBits> counts_{};
  // The keys of each ancestor, after a kNone.
  std::vector<Key> pushed_;
};

}  // namespace css
