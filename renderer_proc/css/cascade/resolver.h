#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "renderer_proc/css/cascade/cascade.h"
#include "renderer_proc/css/cascade/rule_index.h"

namespace css {

// What an element inherits from.
struct Parent {
  const StylePtr& style;
  // That of the nearest ancestor that makes a box.
  Display display;

  static Parent OfRoot();
  // What the children of an element with this parent and that style have.
  Parent Below(const StylePtr& own) const {
    return {own, own->display() == Display::kContents ? display : own->display()};
  }
};

// Computes the style of one element at a time. Elements that match the same rules and inherit the
// same values get the very same style, so a thousand like rows cost one cascade.
class Resolver {
 public:
  // It keeps a reference to `index`, and copies `environment`.
  Resolver(const RuleIndex& index, const Environment& environment)
      : index_(index), environment_(environment) {}

  const Environment& environment() const { return environment_; }
  void SetRootFontSize(float px);

  // Finds the rules for an element and its pseudo-elements. The calls below refer to that element.
  void Match(dom::Element& element, Matcher& matcher, const AncestorFilter* ancestors);
  bool HasRulesFor(Pseudo pseudo) const;
  // For a pseudo-element, the parent is the element.
  StylePtr Resolve(Pseudo pseudo, const Parent& parent) { return Resolve(pseudo, parent, false); }
  // The same with the rules in @starting-style. Null if none of those matches.
  StylePtr ResolveStartingStyle(Pseudo pseudo, const Parent& parent);

 private:
  // What a style was computed from: addresses of blocks and of inherited groups, and some flags.
  using CacheKey = absl::InlinedVector<uintptr_t, 16>;
  struct Cached {
    StylePtr style;
    // Keeps the addresses in the key from being used again.
    StylePtr parent;
    std::vector<PropertyId> explicitly_inherited;
  };

  StylePtr Resolve(Pseudo pseudo, const Parent& parent, bool is_starting);
  void CollectBlocks(Pseudo pseudo, bool is_starting);
  const DeclarationBlock* HintBlock();
  const DeclarationBlock* SharedCopyOf(const DeclarationBlock& inline_block);
  CacheKey KeyOf(const CascadeInput& input) const;
  StylePtr Use(const Cached& cached, Pseudo pseudo);
  void ClearCache();

  const RuleIndex& index_;
  Environment environment_;
  absl::flat_hash_map<CacheKey, Cached> cache_;
  // Elements with the same hints share a block, and so can share a style.
  std::unordered_map<std::string, DeclarationBlock> hint_blocks_;

  // The same for `style` attributes, by hash. One that has been seen only once is left empty.
  std::unordered_map<size_t, DeclarationBlock> inline_blocks_;

  dom::Element* element_ = nullptr;
  std::vector<const RuleIndex::Entry*> matches_;
  std::vector<MatchedBlock> blocks_;
};

}  // namespace css
