#include "renderer_proc/css/cascade/cascade.h"

#include <algorithm>
#include <bitset>
#include <ranges>
#include <unordered_set>

#include "absl/container/inlined_vector.h"
#include "renderer_proc/css/properties/compute.h"

namespace css {
namespace {

using enum PropertyId;

struct Candidate {
  const Declaration* declaration;
  const DeclarationBlock* block;
  Level level;
  // The physical property, once the direction is known.
  PropertyId id;
};

// Every declaration, the strongest first. `!important` reverses the order of origins and layers,
// but a style attribute still beats the author's sheets.
std::vector<Candidate> SortByCascade(std::span<const MatchedBlock> blocks) {
  std::vector<Candidate> normal;
  std::vector<Candidate> important;
  for (const MatchedBlock& each : blocks | std::views::reverse) {
    for (const Declaration& declaration : each.block->declarations() | std::views::reverse) {
      (declaration.important ? important : normal)
          .push_back({&declaration, each.block, each.level, declaration.id});
    }
  }
  if (important.empty()) return normal;
  std::ranges::stable_sort(important, {}, [](const Candidate& each) {
    return each.level == kInlineLevel ? kHintLevel : each.level;
  });
  important.insert(important.end(), normal.begin(), normal.end());
  return important;
}

// The "cascaded value" of each property that has one.
struct Winners {
  Winners(std::span<const MatchedBlock> blocks, Direction direction) {
    std::vector<Candidate> all = SortByCascade(blocks);
    if (const auto own = std::ranges::find(all, kDirection, &Candidate::id); own != all.end()) {
      const Value& value = own->declaration->value;
      if (value.Is("rtl") || value.Is("ltr"))
        direction = value.Is("rtl") ? Direction::kRtl : Direction::kLtr;
    }
    for (Candidate& each : all) {
      each.id = ToPhysical(each.id, direction);
      Consider(each);
    }
    std::ranges::sort(longhands, {}, &Candidate::id);
  }

  void Consider(const Candidate& each) {
    if (each.id == kCustom) {
      if (custom_names.insert(each.declaration->name).second) custom.push_back(each.declaration);
      return;
    }
    const auto is_reverted = [&each](const auto& revert) {
      return revert.first == each.id && each.level >= revert.second;
    };
    if (decided[IndexOf(each.id)] || std::ranges::any_of(reverts, is_reverted)) return;
    const Value& value = each.declaration->value;
    if (value.Is("revert") || value.Is("revert-layer")) {
      reverts.emplace_back(each.id, value.Is("revert") ? kHintLevel : each.level);
    } else {
      decided.set(IndexOf(each.id));
      longhands.push_back(each);
    }
  }

  bool IsFromDefaultSheet(PropertyId id) const {
    const auto found = std::ranges::lower_bound(longhands, id, {}, &Candidate::id);
    return found != longhands.end() && found->id == id && found->level == kDefaultSheetLevel;
  }

  // In the order of the table of properties.
  std::vector<Candidate> longhands;
  std::vector<const Declaration*> custom;
  std::bitset<kPhysicalCount> decided;
  std::unordered_set<std::string_view> custom_names;
  // For each property, the level from which declarations are ignored.
  std::vector<std::pair<PropertyId, Level>> reverts;
};

class Applier {
 public:
  Applier(const CascadeInput& input, const Environment& environment, CascadeResult& result)
      : input_(input),
        environment_(environment),
        result_(result),
        context_{.style = result.style, .parent = input.parent, .attribute = input.attribute} {
    context_.bases = {input.parent.font_size(),
                      input.is_root ? FontSize().px : environment.root_font_size,
                      environment.viewport_width, environment.viewport_height,
                      [this](Unit unit) { return FontUnit(unit); }};
  }

  // Lengths in the font's own properties refer to the parent's font, and the rest to this one.
  void ApplyAll(std::span<const Candidate> winners) {
    const auto after_font = std::ranges::lower_bound(winners, kColor, {}, &Candidate::id);
    for (const Candidate& each : std::span(winners.begin(), after_font)) Apply(each);
    if (after_font != winners.begin()) AdjustFontSizeForFamily(result_.style);
    font_style_ = &result_.style;
    context_.bases.font_size = result_.style.font_size();
    if (input_.is_root) context_.bases.root_font_size = result_.style.font_size();
    for (const Candidate& each : std::span(after_font, winners.end())) Apply(each);
  }

 private:
  float FontUnit(Unit unit) const {
    const ComputedStyle& style = *font_style_;
    const float size = style.font_size();
    const auto* measure = environment_.font_units;
    constexpr float kUsualLineHeight = 1.15F;
    const FontUnits units = measure && *measure
                                ? (*measure)(style.font_group())
                                : FontUnits{size / 2, size / 2, size * kUsualLineHeight};
    if (unit == Unit::kLh)
      return style.line_height().Resolve(size).value_or(units.normal_line_height);
    return unit == Unit::kEx ? units.ex : units.ch;
  }

  void Apply(const Candidate& winner) {
    const net::Url* own_base = winner.block->context().base_url.get();
    context_.base_url = own_base ? own_base : environment_.base_url;
    const Value& declared = winner.declaration->value;
    const Value* value = declared.kind == Value::Kind::kUnparsed ? Substitute(winner) : &declared;
    if (value && !IsCssWideKeyword(*value)) return ApplyValue(winner.id, *value, context_);
    // A value that var() made invalid is `unset`.
    const bool inherits =
        IsInherited(winner.id) ? !(value && value->Is("initial")) : value && value->Is("inherit");
    CopyValue(winner.id, inherits ? input_.parent : InitialStyle(), result_.style);
    if (inherits && !IsInherited(winner.id)) result_.explicitly_inherited.push_back(winner.id);
  }

  const Value* Substitute(const Candidate& winner) {
    const Value& unparsed = winner.declaration->value;
    // The longhands of a shorthand come one after another, and need it parsed only once.
    if (!last_unparsed_ || *last_unparsed_ != unparsed) {
      last_unparsed_ = &unparsed;
      substituted_.clear();
      const auto text =
          CustomProperties::Substitute(result_.style.custom_properties().get(), unparsed.text);
      if (text) ParseValue({unparsed.property}, Tokens(*text).stream(), false, false, substituted_);
    }
    const auto found = std::ranges::find(substituted_, winner.declaration->id, &Declaration::id);
    if (found == substituted_.end() || found->value.kind == Value::Kind::kUnparsed) return nullptr;
    return &found->value;
  }

  const CascadeInput& input_;
  const Environment& environment_;
  CascadeResult& result_;
  ComputeContext context_;
  const ComputedStyle* font_style_ = &input_.parent;
  const Value* last_unparsed_ = nullptr;
  std::vector<Declaration> substituted_;
};

bool IsAuthorDecoration(const Candidate& winner) {
  return winner.level != kDefaultSheetLevel && winner.id >= kBorderTopWidth &&
         winner.id <= kBackgroundClip;
}

}  // namespace

CascadeResult Cascade(const CascadeInput& input, const Environment& environment) {
  const Winners winners(input.blocks, input.parent.direction());
  CascadeResult result{ComputedStyle::InheritFrom(input.parent)};
  ComputedStyle& style = result.style;
  // HTML: a header cell is centred unless it inherits an alignment that someone chose.
  if (input.is_header_cell && style.text_align() == TextAlign::kStart) {
    style.set_text_align(TextAlign::kCenter);
  }
  style.set_custom_properties(CustomProperties::Compute(style.custom_properties(), winners.custom,
                                                        *environment.registrations));
  Applier(input, environment, result).ApplyAll(winners.longhands);
  style.set_has_author_decoration(style.appearance() != Appearance::kNone &&
                                  std::ranges::any_of(winners.longhands, IsAuthorDecoration));
  style.set_quirky_margins(
      {winners.IsFromDefaultSheet(kMarginTop), winners.IsFromDefaultSheet(kMarginBottom)});
  AdjustStyle(input, style);
  return result;
}

ComputedStyle ApplyKeyframe(const ComputedStyle& style, const ComputedStyle& parent,
                            const DeclarationBlock& keyframe, const Environment& environment,
                            std::vector<PropertyId>& properties) {
  const MatchedBlock block{&keyframe, kInlineLevel};
  Winners winners({&block, 1}, style.direction());
  std::erase_if(winners.longhands,
                [](const Candidate& each) { return each.declaration->important; });
  CascadeResult result{style};
  Applier({.parent = parent}, environment, result).ApplyAll(winners.longhands);
  for (const Candidate& each : winners.longhands) properties.push_back(each.id);
  return result.style;
}

bool IsIndependent(PropertyId id) {
  return id == kWidth || id == kHeight || id == kOpacity || (id >= kTop && id <= kLeft) ||
         (id >= kTransform && id <= kScale);
}

ComputedStyle ApplyIndependent(const ComputedStyle& style, const ComputedStyle& parent,
                               const DeclarationBlock& block, const Environment& environment) {
  absl::InlinedVector<Candidate, 4> winners;
  for (const Declaration& each : block.declarations()) {
    if (IsIndependent(each.id)) winners.push_back({&each, &block, kInlineLevel, each.id});
  }
  CascadeResult result{style};
  Applier({.parent = parent}, environment, result).ApplyAll(winners);
  return result.style;
}

}  // namespace css
