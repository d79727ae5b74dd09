#include "renderer_proc/css/cascade/resolver.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "base/strings.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/cascade/hints.h"
#include "renderer_proc/css/properties/compute.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/shadow_root.h"

namespace css {
namespace {

// Past this many entries the cache starts again, so that an animation cannot fill the memory.
constexpr size_t kMaxCached = 4096;

uintptr_t AddressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

bool InlineStyleWins(std::span<const MatchedBlock> blocks) {
  return std::ranges::all_of(blocks, [](const MatchedBlock& each) {
    return std::ranges::none_of(
        each.block->declarations(), [&each](const Declaration& declaration) {
          return declaration.important ||
                 (each.level == kInlineLevel &&
                  (IsLogical(declaration.id) || IsCssWideKeyword(declaration.value)));
        });
  });
}

size_t HashOf(const Value& value) {
  size_t hash = absl::HashOf(value.number, value.unit, value.text, value.color.red,
                             value.color.green, value.color.blue);
  for (const Value& item : value.items) hash = absl::HashOf(hash, HashOf(item));
  return hash;
}

}  // namespace

Parent Parent::OfRoot() {
  static const auto* const initial = new StylePtr(std::make_shared<const ComputedStyle>());
  return {*initial, Display::kBlock};
}

void Resolver::SetRootFontSize(float px) {
  environment_.root_font_size = px;
  ClearCache();
}

void Resolver::ClearCache() {
  cache_.clear();
  hint_blocks_.clear();
  inline_blocks_.clear();
}

void Resolver::Match(dom::Element& element, Matcher& matcher, const AncestorFilter* ancestors) {
  element_ = &element;
  index_.CollectMatches(element, matcher, ancestors, matches_);
}

bool Resolver::HasRulesFor(Pseudo pseudo) const {
  return std::ranges::any_of(
      matches_, [pseudo](const auto* each) { return each->selector->pseudo == pseudo; });
}

const DeclarationBlock* Resolver::HintBlock() {
  const std::string text = HintsOf(*element_);
  return text.empty() ? nullptr
                      : &hint_blocks_.try_emplace(text, text, ParserContext()).first->second;
}

// Rows that a script builds often have the same `style` attribute. Null if this is the first.
const DeclarationBlock* Resolver::SharedCopyOf(const DeclarationBlock& inline_block) {
  size_t hash = 0;
  for (const Declaration& each : inline_block.declarations())
    hash = absl::HashOf(hash, each.id, HashOf(each.value));
  const auto [entry, is_first] = inline_blocks_.try_emplace(hash);
  if (is_first) return nullptr;
  DeclarationBlock& copy = entry->second;
  if (copy.declarations().empty()) copy = inline_block;
  return std::ranges::equal(copy.declarations(), inline_block.declarations()) ? &copy : nullptr;
}

void Resolver::CollectBlocks(Pseudo pseudo, bool is_starting) {
  blocks_.clear();
  for (const RuleIndex::Entry* each : matches_) {
    if (each->selector->pseudo != pseudo || (each->is_starting && !is_starting)) continue;
    blocks_.push_back({each->block, each->layer->level});
  }
  if (pseudo != Pseudo::kNone) return;
  if (const DeclarationBlock* hints = HintBlock()) {
    blocks_.insert(std::ranges::upper_bound(blocks_, kHintLevel, {}, &MatchedBlock::level),
                   {hints, kHintLevel});
  }
  ElementStyle& data = ElementStyle::Of(*element_);
  data.state.inline_style_wins = false;
  const DeclarationBlock* own = data.inline_block();
  if (!own || own->declarations().empty()) return;
  // One that script keeps changing, to move its element, is seldom like any other.
  const DeclarationBlock* shared = data.state.style ? nullptr : SharedCopyOf(*own);
  blocks_.push_back({shared ? shared : own, kInlineLevel});
  data.state.inline_style_wins = data.state.style && InlineStyleWins(blocks_);
}

Resolver::CacheKey Resolver::KeyOf(const CascadeInput& input) const {
  const ComputedStyle& parent = input.parent;
  CacheKey key = {static_cast<uintptr_t>(input.parent_display) << 2 | (input.is_root ? 2 : 0) |
                      (input.is_header_cell ? 1 : 0),
                  AddressOf(parent.custom_properties().get()),
                  AddressOf(parent.text_decorations().begin())};
#define CSS_GROUP(Group, name, PROPERTIES) key.push_back(AddressOf(&parent.name##_group()));
  CSS_INHERITED_GROUPS(CSS_GROUP)
#undef CSS_GROUP
  for (const MatchedBlock& each : input.blocks) key.push_back(AddressOf(each.block));
  return key;
}

StylePtr Resolver::ResolveStartingStyle(Pseudo pseudo, const Parent& parent) {
  const bool has_rules = std::ranges::any_of(matches_, &RuleIndex::Entry::is_starting);
  return has_rules ? Resolve(pseudo, parent, true) : nullptr;
}

StylePtr Resolver::Resolve(Pseudo pseudo, const Parent& parent, bool is_starting) {
  if (cache_.size() + hint_blocks_.size() + inline_blocks_.size() > kMaxCached) ClearCache();
  CollectBlocks(pseudo, is_starting);
  const bool is_element = pseudo == Pseudo::kNone;
  CascadeInput input{blocks_, *parent.style, parent.display,
                     is_element && !dom::ParentOrHostElement(*element_),
                     is_element && element_->Is("th"_atom)};
  // The element's own block can change in place.
  bool can_share =
      blocks_.empty() || blocks_.back().block != ElementStyle::Of(*element_).inline_block();
  const CacheKey key = can_share ? KeyOf(input) : CacheKey();
  if (const auto found = can_share ? cache_.find(key) : cache_.end(); found != cache_.end()) {
    const Cached& cached = found->second;
    const auto is_same = [&](PropertyId id) {
      return HaveSameValue(id, *cached.parent, *parent.style);
    };
    if (std::ranges::all_of(cached.explicitly_inherited, is_same)) return Use(cached, pseudo);
  }
  input.attribute = [this, &can_share](const std::string& name) {
    can_share = false;
    ElementStyle::Of(*element_).state.uses_attr = true;
    return element_->GetAttribute(dom::Atom(element_->is_html() ? base::ToLower(name) : name));
  };
  CascadeResult result = Cascade(input, environment_);
  Cached made{std::make_shared<const ComputedStyle>(result.style), parent.style,
              std::move(result.explicitly_inherited)};
  return Use(can_share ? cache_[key] = std::move(made) : made, pseudo);
}

StylePtr Resolver::Use(const Cached& cached, Pseudo pseudo) {
  dom::Element* parent = pseudo == Pseudo::kNone ? dom::FlatParentElement(*element_) : nullptr;
  if (parent && !cached.explicitly_inherited.empty())
    ElementStyle::Of(*parent).state.is_inherited_from = true;
  return cached.style;
}

}  // namespace css
