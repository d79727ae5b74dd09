#include "renderer_proc/css/cascade/rule_index.h"

#include <algorithm>
#include <ranges>

#include "base/auto_reset.h"
#include "base/strings.h"
#include "renderer_proc/css/rules/default_sheet.h"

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

}  // namespace

RuleIndex::RuleIndex(const std::vector<const Rules*>& author_sheets, const Viewport& viewport,
                     bool in_quirks_mode)
    : viewport_(viewport) {
  AddRules(DefaultSheet(), default_sheet_);
  if (in_quirks_mode) AddRules(QuirksSheet(), default_sheet_);
  for (const Rules* sheet : author_sheets) AddRules(*sheet, author_);
  Level next = kFirstLayerLevel;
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
    if (selector.never_matches) continue;
    entries_[RequiredKey(selector.compounds.back())].push_back(
        {&selector, &rule.declarations, &layer, rule_count_, is_in_starting_style_,
         AncestorKeysOf(selector)});
    reaches_.Add(selector);
  }
}

void RuleIndex::CollectMatches(const dom::Element& element, Matcher& matcher,
                               const AncestorFilter* ancestors,
                               std::vector<const Entry*>& matches) const {
  // Matching can write out the `style` attribute, so the keys are all looked up before it starts.
  absl::InlinedVector<const std::vector<Entry>*, 8> lists;
  const auto look_up = [&](Key key) {
    if (const auto found = entries_.find(key); found != entries_.end())
      lists.push_back(&found->second);
  };
  look_up(Key::kNone);
  ForEachKey(element, look_up);
  matches.clear();
  for (const std::vector<Entry>* list : lists) {
    for (const Entry& entry : *list) {
      if (ancestors && IsRefuted(entry, *ancestors)) continue;
      if (matcher.Matches(*entry.selector, element)) matches.push_back(&entry);
    }
  }
  std::ranges::sort(matches, {}, [](const Entry* entry) {
    return std::tuple(entry->selector->pseudo, entry->layer->level, entry->selector->specificity,
                      entry->order);
  });
}

const Rule* RuleIndex::FindKeyframes(std::string_view name) const {
  const auto found = keyframes_.find(name);
  return found == keyframes_.end() ? nullptr : found->second;
}

}  // namespace css
