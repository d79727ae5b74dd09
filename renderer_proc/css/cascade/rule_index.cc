#include "renderer_proc/css/cascade/rule_index.h"

#include <algorithm>
#include <ranges>

#include "base/auto_reset.h"
#include "base/strings.h"
#include "renderer_proc/css/rules/default_sheet.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/slots.h"

namespace css {
namespace {

using Layer = RuleIndex::Layer;

// A layer takes its place when it is first named.
Layer& SublayerOf(Layer& parent, std::string_view dotted_name) {
  constexpr size_t kMaxDepth = 32;
  Layer* layer = &parent;
  for (const std::string_view name : base::Split(dotted_name, '.') | std::views::take(kMaxDepth)) {
    std::list<Layer>& list = layer->sublayers;
    const auto found = name.empty() ? list.end() : std::ranges::find(list, name, &Layer::name);
    layer = found != list.end() ? &*found : &list.emplace_back(Layer{std::string(name)});
  }
  return *layer;
}

// A layer's own rules beat those of its sublayers.
void NumberLayers(Layer& layer, Level& next) {
  for (Layer& sublayer : layer.sublayers) NumberLayers(sublayer, next);
  layer.level = next++;
}

decltype(RuleIndex::Entry::ancestor_keys) AncestorKeysOf(const ComplexSelector& selector) {
  decltype(RuleIndex::Entry::ancestor_keys) keys{};
  size_t count = 0;
  for (size_t i = selector.compounds.size() - 1; i > 0 && count < keys.size(); --i) {
    if (IsSibling(selector.compounds[i].combinator)) continue;
    keys[count] = RequiredKey(selector.compounds[i - 1]);
    if (keys[count] != Key::kNone) ++count;
  }
  return keys;
}

bool IsRefuted(const RuleIndex::Entry& entry, const AncestorFilter& ancestors) {
  for (const Key key : entry.ancestor_keys) {
    if (key == Key::kNone) break;
    if (!ancestors.MayHave(key)) return true;
  }
  return false;
}

bool IsForHost(const ComplexSelector& selector) {
  return std::ranges::any_of(selector.compounds.back().simples, [](const SimpleSelector& simple) {
    return simple.kind == SimpleSelector::Kind::kHost ||
           (simple.text == "&" && simple.list && std::ranges::all_of(*simple.list, IsForHost));
  });
}

void Collect(const absl::flat_hash_map<Key, std::vector<RuleIndex::Entry>>& entries,
             const dom::Element& element, Matcher& matcher, const AncestorFilter* ancestors,
             std::vector<const RuleIndex::Entry*>& matches) {
  using Entry = RuleIndex::Entry;
  // Matching can write out the `style` attribute, so the keys are all looked up before it starts.
  absl::InlinedVector<const std::vector<Entry>*, 8> lists;
  const auto look_up = [&](Key key) {
    if (const auto found = entries.find(key); found != entries.end())
      lists.push_back(&found->second);
  };
  look_up(Key::kNone);
  ForEachKey(element, look_up);
  for (const std::vector<Entry>* list : lists) {
    for (const Entry& entry : *list) {
      if (ancestors && IsRefuted(entry, *ancestors)) continue;
      if (matcher.Matches(*entry.selector, element)) matches.push_back(&entry);
    }
  }
}

}  // namespace

RuleIndex::RuleIndex(const std::vector<Sheet>& author_sheets, const Viewport& viewport,
                     bool in_quirks_mode)
    : viewport_(viewport) {
  AddRules(DefaultSheet(), default_sheet_);
  if (in_quirks_mode) AddRules(QuirksSheet(), default_sheet_);
  for (const Sheet& sheet : author_sheets) {
    host_being_added_ = sheet.host;
    AddRules(*sheet.rules, author_);
  }
  Level next = inner_.level + 1;
  NumberLayers(author_, next);
}

void RuleIndex::AddRules(const Rules& rules, Layer& layer) {
  for (const RulePtr& rule : rules) AddRule(*rule, layer);
}

void RuleIndex::AddRule(const Rule& rule, Layer& layer) {
  using enum Rule::Kind;
  switch (rule.kind) {
    case kStyle:
    case kNestedDeclarations:
      AddSelectors(rule, layer);
      return AddRules(rule.children, layer);
    case kMedia:
    case kImport:
      if (!EvaluateMediaQueries(rule.condition, viewport_).matches) return;
      [[fallthrough]];
    case kSupports:
    case kLayerBlock:
      if (!rule.is_supported) return;
      return AddRules(rule.children,
                      rule.layers.empty() ? layer : SublayerOf(layer, rule.layers[0]));
    case kStartingStyle: {
      const base::AutoReset inside(is_in_starting_style_, true);
      return AddRules(rule.children, layer);
    }
    case kLayerStatement:
      for (const std::string& name : rule.layers) SublayerOf(layer, name);
      return;
    case kKeyframes:
      keyframes_[rule.name] = &rule;
      return;
    case kProperty:
      registrations_[rule.name] = rule.registration.get();
      return;
    case kKeyframe:
      return;
  }
}

void RuleIndex::AddSelectors(const Rule& rule, const Layer& layer) {
  ++rule_count_;
  for (const ComplexSelector& selector : *rule.selectors) {
    ShadowRules* shadow = host_being_added_ ? &shadow_rules_[host_being_added_] : nullptr;
    const bool is_for_slotted = shadow && SlottedArgument(selector);
    if (selector.never_matches && !is_for_slotted) continue;
    if (is_for_slotted || (shadow && IsForHost(selector))) {
      (is_for_slotted ? shadow->for_slotted : shadow->for_host)
          .push_back({&selector, &rule.declarations, &inner_, rule_count_, is_in_starting_style_});
    } else {
      (shadow ? shadow->entries : entries_)[RequiredKey(selector.compounds.back())].push_back(
          {&selector, &rule.declarations, &layer, rule_count_, is_in_starting_style_,
           AncestorKeysOf(selector)});
    }
    reaches_.Add(selector);
  }
}

void RuleIndex::CollectMatches(const dom::Element& element, Matcher& matcher,
                               const AncestorFilter* ancestors,
                               std::vector<const Entry*>& matches) const {
  matches.clear();
  Collect(entries_, element, matcher, ancestors, matches);
  if (element.rare_data()) CollectFromShadowTrees(element, matcher, ancestors, matches);
  std::ranges::sort(matches, {}, [](const Entry* entry) {
    return std::tuple(entry->selector->pseudo, entry->layer->level, entry->selector->specificity,
                      entry->order);
  });
}

void RuleIndex::CollectFromShadowTrees(const dom::Element& element, Matcher& matcher,
                                       const AncestorFilter* ancestors,
                                       std::vector<const Entry*>& matches) const {
  const auto enter = [&](const dom::ShadowRoot* root) {
    const auto found = shadow_rules_.find(root ? root->host() : nullptr);
    matcher.set_host(root ? root->host() : nullptr);
    return found == shadow_rules_.end() ? nullptr : &found->second;
  };
  if (const dom::ShadowRoot* root = dom::ContainingShadowRoot(element)) {
    // The document's rules stop at the host.
    std::erase_if(matches, [&](const Entry* each) { return each->layer != &default_sheet_; });
    if (const ShadowRules* rules = enter(root))
      Collect(rules->entries, element, matcher, ancestors, matches);
  }
  if (const ShadowRules* rules = enter(dom::ShadowRootOf(element))) {
    for (const Entry& entry : rules->for_host) {
      if (matcher.Matches(*entry.selector, element)) matches.push_back(&entry);
    }
  }
  for (const dom::Element* slot = &element; (slot = dom::AssignedSlot(*slot));) {
    const ShadowRules* rules = enter(dom::ContainingShadowRoot(*slot));
    for (const Entry& entry : rules ? std::span(rules->for_slotted) : std::span<const Entry>()) {
      if (matcher.Matches(*entry.selector, *slot) && !element.Is("slot"_atom) &&
          Matcher(nullptr).MatchesAny(*SlottedArgument(*entry.selector), element)) {
        matches.push_back(&entry);
      }
    }
  }
  matcher.set_host(nullptr);
}

const Rule* RuleIndex::FindKeyframes(std::string_view name) const {
  const auto found = keyframes_.find(name);
  return found == keyframes_.end() ? nullptr : found->second;
}

}  // namespace css
