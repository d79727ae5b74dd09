#include "renderer_proc/paint/placer.h"

#include <cmath>

#include "renderer_proc/dom/element.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/paint/box_shape.h"

namespace paint {
namespace {

using layout::Box;

// The compositor may move an animated box anywhere, so this much of it is painted wherever it is.
constexpr Rect kAnimatedArea = {-2048, -2048, 6144, 6144};

bool HasCompositedTransform(const css::ComputedStyle& style) {
  return style.animating().transform || style.WillChange("transform");
}

Animation AnimationOf(const Box& box) {
  const dom::Element* element = dom::AsElement(box.node);
  if (!element || box.pseudo != css::Pseudo::kNone) return nullptr;
  return animation::CompositorAnimationOf(*element);
}

bool UserCanScroll(css::Overflow overflow) {
  return overflow != css::Overflow::kHidden && overflow != css::Overflow::kClip;
}

bool Preserves3d(const Box& box) {
  return box.style->transform_style() == css::TransformStyle::kPreserve3d;
}

// A plain scaleX(-1) is a mirror image too, but shows no back.
bool MayHideBack(const Box& box) {
  const css::ComputedStyle& style = *box.style;
  if (style.backface_visibility() != css::BackfaceVisibility::kHidden) return false;
  return Preserves3d(*box.parent) || style.animating().transform || !style.rotate().empty() ||
         std::ranges::count(style.transform(), css::TransformFunction::Kind::kRotate,
                            &css::TransformFunction::kind) > 0;
}

Space TransformSpace(const Box& box, const Region& region) {
  Space space = {.parent = region.space,
                 .origin = Rect{region.origin.x, region.origin.y}.Snapped().origin(),
                 .transform = layout::TransformOf(box),
                 .is_composited = HasCompositedTransform(*box.style),
                 .size = {ToFloat(box.rect.width), ToFloat(box.rect.height)}};
  if (MayHideBack(box)) {
    space.is_composited = true;
    space.front = region.flattened_in.value_or(region.space);
  }
  if (box.style->animating().transform) space.animation = AnimationOf(box);
  if (space.animation && !space.animation->animates_transform()) space.animation = nullptr;
  return space;
}

// A move by whole pixels looks as if the box were laid out there, and so needs no space.
bool IsPlainMove(const Space& space) {
  constexpr double kFarthest = 1 << 16;
  const auto is_whole = [](double by) { return std::abs(by) < kFarthest && by == std::trunc(by); };
  const Matrix& m = space.transform;
  return !space.is_composited && m.is_translation() && is_whole(m.e) && is_whole(m.f);
}

Filter Resolve(const css::Filter& filter, const css::ComputedStyle& style) {
  if (filter.kind != css::FilterKind::kDropShadow) return {filter.kind, filter.amount};
  const css::Shadow& shadow = filter.shadow;
  return {filter.kind, shadow.blur, {shadow.x, shadow.y}, style.Resolve(shadow.color)};
}

}  // namespace

bool NeedsGroup(const css::ComputedStyle& style) {
  return style.opacity() < 1 || style.animating().opacity || !style.filter().empty() ||
         style.WillChange("opacity");
}

bool NeedsSpace(const Box& box) {
  return box.has_rect() &&
         (box.has_transform || HasCompositedTransform(*box.style) || MayHideBack(box));
}

std::optional<Region> Placer::EnterBox(const Box& box, const Region& container,
                                       bool is_always_seen) {
  Region region = container;
  region.origin = region.origin + ToFloat(layout::OriginOf(box.rect));
  if (box.style->position() == css::Position::kSticky) {
    region.origin = region.origin + ToFloat(layout::StickyOffset(box));
  }

  const layout::Overflow& overflow = layout::OverflowOf(box);
  const Rect ink = ToFloat(overflow.ink).Outset(1);
  std::optional<Space> space;
  if (NeedsSpace(box)) space = TransformSpace(box, region);
  if (space && IsPlainMove(*space)) {
    region.origin = region.origin + Map(space->transform, Point());
    space.reset();
  } else if (space) {
    region.space = tree_.spaces.size();
    region.origin = region.origin - space->origin;
    region.cull = MapBack(Translation(space->origin) * space->transform, region.cull);
    if (space->animation && !container.cull.empty()) region.cull = region.cull.Unite(kAnimatedArea);
  }
  if (!is_always_seen && !overflow.unbounded && !ink.Moved(region.origin).Intersects(region.cull)) {
    return std::nullopt;
  }
  region.flattened_in = Preserves3d(box)
                            ? std::optional(container.flattened_in.value_or(container.space))
                            : std::nullopt;
  if (space) tree_.spaces.push_back(std::move(*space));
  return region;
}

Region Placer::EnterContent(const Box& box, const Region& own) {
  Region region = own;
  const bool clips = box.clips_x() || box.clips_y();
  if (clips && box.kind != layout::BoxKind::kViewport) ClipOverflow(box, region);
  if (box.is_scroll_container()) Scroll(box, region);
  return region;
}

void Placer::ClipOverflow(const Box& box, Region& region) {
  const BoxShape shape = BoxShape::Of(box, region.origin);
  RoundedRect edge =
      box.kind == layout::BoxKind::kReplaced ? shape.content_edge() : shape.padding_edge();
  if (!box.clips_x() || !box.clips_y()) {
    const Rect ink = ToFloat(layout::OverflowOf(box).ink).Moved(region.origin).RoundedOut();
    const Rect& across = box.clips_x() ? edge.rect : ink;
    const Rect& down = box.clips_y() ? edge.rect : ink;
    edge = {{across.x, down.y, across.width, down.height}};
  }
  tree_.clips.push_back({region.clip, region.space, edge});
  region.clip = tree_.clips.size() - 1;
  region.cull = region.cull.Intersect(edge.rect);
}

void Placer::Scroll(const Box& box, Region& region) {
  const Point offset = ToFloat(box.scroll_offset());
  const auto [min, max] = layout::ScrollRangeOf(box);
  // Wheels turn only up and down.
  if (!UserCanScroll(box.overflow_y) || min.y == max.y) {
    region.origin = region.origin - offset;
    return;
  }
  const Scroller scroller = {
      .id = static_cast<ScrollerId>(box.scroller->id),
      .offset = offset,
      .range = Rect::FromEdges(offset.x, ToFloat(min.y), offset.x, ToFloat(max.y)),
      .chains = box.style->overscroll_behavior_y() == css::OverscrollBehavior::kAuto};
  tree_.spaces.push_back({.parent = region.space, .is_composited = true, .scroller = scroller});
  region.space = tree_.spaces.size() - 1;
  if (region.cull.empty()) return;
  region.cull =
      region.cull.Moved(offset).Inset({.top = -scroll_margin_, .bottom = -scroll_margin_});
}

Region Placer::EnterPlugin(uint32_t process, Region region) {
  tree_.spaces.push_back({.parent = region.space, .is_composited = true, .plugin = process});
  region.space = tree_.spaces.size() - 1;
  return region;
}

uint32_t Placer::EnterGroup(const Box& box, uint32_t outer, uint32_t clip) {
  const css::ComputedStyle& style = *box.style;
  if (!NeedsGroup(style)) return outer;
  Group group = {.parent = outer,
                 .opacity = style.opacity(),
                 .clip = clip,
                 .is_composited = style.animating().opacity || style.WillChange("opacity") ||
                                  HasCompositedTransform(style)};
  for (const css::Filter& filter : style.filter()) group.filters.push_back(Resolve(filter, style));
  if (style.animating().opacity) group.animation = AnimationOf(box);
  if (group.animation && !group.animation->animates_opacity()) group.animation = nullptr;
  tree_.groups.push_back(std::move(group));
  return tree_.groups.size() - 1;
}

}  // namespace paint
