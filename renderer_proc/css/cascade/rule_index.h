#pragma once

#include <array>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/css/cascade/cascade.h"
#include "renderer_proc/css/cascade/reach.h"
#include "renderer_proc/css/rules/conditions.h"
#include "renderer_proc/css/rules/rule.h"
#include "renderer_proc/css/selectors/keys.h"
#include "renderer_proc/css/selectors/matcher.h"

namespace css {

// All the rules that are in force in a document. Each selector is filed under a key that its
// subject must have, so an element is tried only against those that it has a chance with. It points
// into the rules, and is made anew when any of them changes.
class RuleIndex {
 public:
  struct Layer {
    std::string name;
    std::list<Layer> sublayers;
    Level level = kDefaultSheetLevel;
  };
  struct Entry {
    const ComplexSelector* selector;
    const DeclarationBlock* block;
    const Layer* layer;
    uint32_t order;
    // It is inside @starting-style.
    bool is_starting;
    // Some of what the subject's ancestors must have. kNone ends the list.
    std::array<Key, 3> ancestor_keys{};
  };

  struct Sheet {
    const Rules* rules;
    // The host of the shadow tree that it is in, if any.
    const dom::Element* host = nullptr;
  };

  RuleIndex(const std::vector<Sheet>& author_sheets, const Viewport& viewport, bool in_quirks_mode);
  RuleIndex(const RuleIndex&) = delete;
  RuleIndex& operator=(const RuleIndex&) = delete;

  // Those that match the element or one of its pseudo-elements, by pseudo-element and then the
  // weakest first. `ancestors` may be null.
  void CollectMatches(const dom::Element& element, Matcher& matcher,
                      const AncestorFilter* ancestors, std::vector<const Entry*>& matches) const;

  const ReachTable& reaches() const { return reaches_; }
  const Registrations& registrations() const { return registrations_; }
  const Rule* FindKeyframes(std::string_view name) const;

 private:
  using Entries = absl::flat_hash_map<Key, std::vector<Entry>>;
  // Simplified: layers, @keyframes and @property are shared by the document and all shadow trees.
  struct ShadowRules {
    Entries entries;
    std::vector<Entry> for_host;
    std::vector<Entry> for_slotted;
  };

  void CollectFromShadowTrees(const dom::Element& element, Matcher& matcher,
                              const AncestorFilter* ancestors,
                              std::vector<const Entry*>& matches) const;
  void AddRules(const Rules& rules, Layer& layer);
  void AddRule(const Rule& rule, Layer& layer);
  void AddSelectors(const Rule& rule, const Layer& layer);

  Viewport viewport_;
  Layer default_sheet_;
  // For :host and ::slotted(), which lose to the rules of the element's own tree.
  Layer inner_{.level = kFirstLayerLevel};
  // Its own rules are the unlayered ones.
  Layer author_;
  uint32_t rule_count_ = 0;
  bool is_in_starting_style_ = false;
  // The default sheet's and the document's.
  Entries entries_;
  // By host.
  absl::flat_hash_map<const dom::Element*, ShadowRules> shadow_rules_;
  const dom::Element* host_being_added_ = nullptr;
  ReachTable reaches_;
  Registrations registrations_;
  std::map<std::string, const Rule*, std::less<>> keyframes_;
};

}  // namespace css
