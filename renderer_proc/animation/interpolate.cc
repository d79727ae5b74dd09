#include "renderer_proc/animation/interpolate.h"

#include <algorithm>
#include <cmath>

#include "renderer_proc/css/properties/compute.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/css/values/math.h"

namespace animation {
namespace {

using css::Length;
using css::List;
using css::PropertyId;
using enum css::PropertyId;
using std::optional;

// An easing that overshoots must not make these negative.
bool IsNeverNegative(PropertyId id) {
  return (id >= kWidth && id <= kMaxHeight) ||
         (id >= kPaddingTop && id <= kBorderBottomLeftRadius) ||
         (id >= kFlexGrow && id <= kFlexBasis) || id == kRowGap || id == kColumnGap ||
         id == kFontSize || id == kLineHeight || id == kOpacity || id == kOutlineWidth ||
         id == kStrokeWidth || id == kStrokeDasharray || id == kFillOpacity ||
         id == kStrokeOpacity || id == kBorderSpacing || id == kBackgroundSize ||
         id == kGridTemplateColumns || id == kGridTemplateRows;
}

// One Mix for each type that has values in between.
class Mixer {
 public:
  Mixer(PropertyId id, const css::ComputedStyle& from, const css::ComputedStyle& to,
        double progress)
      : id_(id), from_(from), to_(to), progress_(progress) {}

  template <typename T>
  optional<T> Mix(const T& /*from*/, const T& /*to*/) const {
    return std::nullopt;
  }

  optional<float> Mix(float from, float to) const {
    const float value = Number(from, to);
    if (id_ == kFontWeight) return std::clamp(value, 1.0F, 1000.0F);
    if (id_ >= kBorderTopWidth && id_ <= kBorderLeftWidth && value > 0)
      return std::max(std::floor(value), 1.0F);
    return id_ == kOpacity ? std::min(value, 1.0F) : value;
  }
  optional<int> Mix(int from, int to) const {
    return css::ToInteger(from + (static_cast<double>(to) - from) * progress_);
  }

  optional<Length> Mix(const Length& from, const Length& to) const {
    optional<Length> length = InterpolateLengths(from, to, progress_);
    if (!length || !IsNeverNegative(id_)) return length;
    length->non_negative = true;
    return length->kind != Length::Kind::kCalc && length->Resolve(1) < 0 ? Length() : length;
  }
  optional<css::LengthPair> Mix(const css::LengthPair& from, const css::LengthPair& to) const {
    const optional<Length> x = MixOrKeep(from.x, to.x);
    const optional<Length> y = MixOrKeep(from.y, to.y);
    return x && y ? optional(css::LengthPair{*x, *y}) : std::nullopt;
  }

  optional<css::Color> Mix(const css::Color& from, const css::Color& to) const {
    return css::MixColors(from, to, progress_);
  }
  optional<css::StyleColor> Mix(const css::StyleColor& from, const css::StyleColor& to) const {
    if (from.is_current && to.is_current) return from;
    return css::StyleColor{css::MixColors(from_.Resolve(from), to_.Resolve(to), progress_)};
  }

  // It is visible for as long as possible, so that a fade can be seen.
  optional<css::Visibility> Mix(css::Visibility from, css::Visibility to) const {
    if (from != css::Visibility::kVisible && to != css::Visibility::kVisible) return std::nullopt;
    return progress_ <= 0 ? from : progress_ >= 1 ? to : css::Visibility::kVisible;
  }

  optional<css::Display> Mix(css::Display from, css::Display to) const {
    if (from != css::Display::kNone && to != css::Display::kNone) return std::nullopt;
    return progress_ <= 0 ? from : progress_ >= 1 || from == css::Display::kNone ? to : from;
  }

  optional<css::FontSize> Mix(const css::FontSize& from, const css::FontSize& to) const {
    return css::FontSize{Number(from.px, to.px), 0};
  }
  optional<css::LineHeight> Mix(const css::LineHeight& from, const css::LineHeight& to) const {
    if (from.kind != to.kind) return std::nullopt;
    return css::LineHeight{from.kind, Number(from.value, to.value)};
  }

  optional<css::BackgroundSize> Mix(const css::BackgroundSize& from,
                                    const css::BackgroundSize& to) const {
    const auto size = from.kind == to.kind ? Mix(from.size, to.size) : std::nullopt;
    return size ? optional(css::BackgroundSize{from.kind, *size}) : std::nullopt;
  }
  optional<css::Shadow> Mix(const css::Shadow& from, const css::Shadow& to) const {
    if (from.inset != to.inset) return std::nullopt;
    return css::Shadow{Mix(from.color, to.color).value_or(to.color),
                       Number(from.x, to.x),
                       Number(from.y, to.y),
                       std::max(Number(from.blur, to.blur), 0.0F),
                       Number(from.spread, to.spread),
                       from.inset};
  }
  optional<css::Filter> Mix(const css::Filter& from, const css::Filter& to) const {
    if (from.kind != to.kind) return std::nullopt;
    const float amount = Number(from.amount, to.amount);
    return css::Filter{from.kind,
                       from.kind == css::FilterKind::kHueRotate ? amount : std::max(amount, 0.0F),
                       Mix(from.shadow, to.shadow).value_or(to.shadow)};
  }
  optional<css::TransformList> Mix(const css::TransformList& from,
                                   const css::TransformList& to) const {
    return InterpolateTransforms(from, to, progress_);
  }

  optional<css::TrackBreadth> Mix(const css::TrackBreadth& from,
                                  const css::TrackBreadth& to) const {
    if (from.fr && to.fr) return css::TrackBreadth{.fr = Number(*from.fr, *to.fr)};
    const optional<Length> length =
        from.fr || to.fr ? std::nullopt : MixOrKeep(from.length, to.length);
    return length ? optional(css::TrackBreadth{*length}) : std::nullopt;
  }
  optional<css::TrackSize> Mix(const css::TrackSize& from, const css::TrackSize& to) const {
    const auto min = Mix(from.min, to.min);
    const auto max = Mix(from.max, to.max);
    return min && max ? optional(css::TrackSize{*min, *max, to.fit_content}) : std::nullopt;
  }
  optional<css::GridTemplate> Mix(const css::GridTemplate& from,
                                  const css::GridTemplate& to) const {
    const auto tracks =
        from.tracks.size() == to.tracks.size() ? Mix(from.tracks, to.tracks) : std::nullopt;
    if (!tracks) return std::nullopt;
    css::GridTemplate grid = to;
    grid.tracks = *tracks;
    return grid;
  }

  template <typename T>
  optional<optional<T>> Mix(const optional<T>& from, const optional<T>& to) const {
    const optional<T> value = from && to ? Mix(*from, *to) : std::nullopt;
    return value ? optional<optional<T>>(value) : std::nullopt;
  }

  template <typename T>
  optional<List<T>> Mix(const List<T>& from, const List<T>& to) const {
    std::vector<T> items;
    for (size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
      const optional<T> item = Mix(i < from.size() ? from[i] : Filler(from, i, to[i]),
                                   i < to.size() ? to[i] : Filler(to, i, from[i]));
      if (!item) return std::nullopt;
      items.push_back(*item);
    }
    return List<T>(std::move(items));
  }

 private:
  float Number(float from, float to) const {
    const auto value = static_cast<float>(std::lerp(double{from}, double{to}, progress_));
    return IsNeverNegative(id_) ? std::max(value, 0.0F) : value;
  }
  optional<Length> MixOrKeep(const Length& from, const Length& to) const {
    return from == to ? from : Mix(from, to);
  }

  // What stands for an item that the shorter list lacks, opposite `other`.
  template <typename T>
  static T Filler(const List<T>& list, size_t index, const T& other) {
    return list.empty() ? other : list.Cyclic(index);
  }
  static css::Shadow Filler(const List<css::Shadow>& /*list*/, size_t /*index*/,
                            const css::Shadow& other) {
    return {.color = {css::kTransparent}, .inset = other.inset};
  }
  static css::Filter Filler(const List<css::Filter>& /*list*/, size_t /*index*/,
                            const css::Filter& other) {
    using enum css::FilterKind;
    const bool is_factor = other.kind == kBrightness || other.kind == kContrast ||
                           other.kind == css::FilterKind::kOpacity || other.kind == kSaturate;
    return {other.kind, is_factor ? 1.0F : 0.0F, {.color = {css::kTransparent}}};
  }

  PropertyId id_;
  const css::ComputedStyle& from_;
  const css::ComputedStyle& to_;
  double progress_;
};

}  // namespace

bool Interpolate(PropertyId id, const css::ComputedStyle& from, const css::ComputedStyle& to,
                 double progress, css::ComputedStyle& out) {
  const Mixer mixer(id, from, to, progress);
  switch (id) {
#define CSS_CASE(group, id, accessor, ...)                        \
  case id: {                                                      \
    const auto mixed = mixer.Mix(from.accessor(), to.accessor()); \
    if (mixed) out.set_##accessor(*mixed);                        \
    return mixed.has_value();                                     \
  }
#define CSS_GROUP(Group, name, PROPERTIES) PROPERTIES(CSS_CASE, name)
    CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_CASE
    case kCustom:
      break;
  }
  return false;
}

// Simplified: custom properties are not animated.
bool IsAnimatable(PropertyId id) {
  return id < kCustom && !(id >= kTransitionProperty && id <= kAnimationPlayState) &&
         id != kDirection && id != kWillChange;
}

bool IsComposited(PropertyId id) { return id == kOpacity || (id >= kTransform && id <= kScale); }

optional<Length> InterpolateLengths(const Length& from, const Length& to, double progress) {
  if (from.is_keyword() || to.is_keyword()) return std::nullopt;
  if (from.is_fixed() && to.is_fixed())
    return Length::Px(static_cast<float>(from.px + (to.px - from.px) * progress));
  const auto share = [](double weight, const Length& length) {
    return css::MathNode(
        "*", {css::Value::Numeric(weight, css::Unit::kNumber), css::CalculationOf(length)});
  };
  return css::LengthOfCalculation(
      css::MathNode("+", {share(1 - progress, from), share(progress, to)}), nullptr);
}

}  // namespace animation
