#include "renderer_proc/layout/overflow.h"

#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/flex.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {
namespace {

// How far a blur is drawn, as a multiple of its radius.
constexpr double kShadowBlurReach = 1.5;
constexpr double kFilterBlurReach = 3;
constexpr double kFocusRingWidth = 2;

Rect Inflated(const Rect& rect, double by) {
  const LayoutUnit side = LayoutUnit::Ceil(by);
  return Outset(rect, {side, side, side, side});
}

Rect ShadowOf(const Rect& rect, const css::Shadow& shadow, double blur_reach) {
  return Moved(Inflated(rect, shadow.blur * blur_reach + shadow.spread + 1),
               {LayoutUnit::Truncate(shadow.x), LayoutUnit::Truncate(shadow.y)});
}

Rect WithShadows(const Rect& rect, const css::List<css::Shadow>& shadows) {
  Rect ink = rect;
  for (const css::Shadow& shadow : shadows) {
    if (!shadow.inset) ink = ink.Unite(ShadowOf(rect, shadow, kShadowBlurReach));
  }
  return ink;
}

Rect DecorationInk(const Rect& border_box, const css::ComputedStyle& style) {
  const Rect ink = WithShadows(border_box, style.box_shadow());
  if (style.outline_style() == css::BorderStyle::kNone) return ink;
  const double width = std::max<double>(style.outline_width(), kFocusRingWidth);
  return ink.Unite(Inflated(border_box, style.outline_offset() + width));
}

Rect WithFilters(Rect ink, const css::ComputedStyle& style) {
  for (const css::Filter& filter : style.filter()) {
    if (filter.kind == css::FilterKind::kBlur)
      ink = Inflated(ink, filter.amount * kFilterBlurReach);
    if (filter.kind == css::FilterKind::kDropShadow) {
      ink = ink.Unite(ShadowOf(ink, filter.shadow, kFilterBlurReach));
    }
  }
  return ink;
}

// `rect`, but no further than `limit` along the axes on which the box clips.
Rect Clipped(const Box& box, Rect rect, const Rect& limit) {
  const Rect inside = rect.Intersect(limit);
  if (box.clips_x()) rect = {inside.x, rect.y, Max(0, inside.width), rect.height};
  if (box.clips_y()) rect = {rect.x, inside.y, rect.width, Max(0, inside.height)};
  return rect;
}

// From a child's coordinates to its container's.
Rect Placed(const Box& child, const Rect& rect) {
  return Moved(child.has_transform ? Enclosing(MapRect(TransformOf(child), ToPixels(rect))) : rect,
               OriginOf(child.rect));
}

bool Moves(const Box& box) {
  return box.style->animating().transform ||
         (box.is_positioned && box.style->position() == css::Position::kSticky);
}

// Glyphs lean out of their boxes, and an ellipsis may follow them.
Rect TextInk(const Fragment& fragment) {
  const css::ComputedStyle& style = *fragment.box->style;
  return WithShadows(Inflated(fragment.rect, style.font_size() / (fragment.has_ellipsis ? 1 : 2)),
                     style.text_shadow());
}

void AddToBand(const Box& parent, const Box& child, InkBand& band) {
  if (child.has_rect()) {
    const Overflow& overflow = OverflowOf(child);
    band.ink = band.ink.Unite(Placed(child, overflow.ink));
    band.unbounded |= overflow.unbounded || Moves(child) ||
                      (child.is_out_of_flow &&
                       (child.container() != &parent || parent.kind == BoxKind::kViewport));
    return;
  }
  for (uint32_t i = child.first_fragment; i != kNoFragment; i = parent.fragments()[i].next) {
    const Fragment& fragment = parent.fragments()[i];
    band.ink = band.ink.Unite(TextInk(fragment)).Unite(DecorationInk(fragment.rect, *child.style));
  }
  for (const Box* inner : child.children) AddToBand(parent, *inner, band);
}

// CSS Overflow, "scrollable overflow area", and the same for ink.
class OverflowFinder {
 public:
  explicit OverflowFinder(const Box& box) : box_(box) {
    if (box.kind == BoxKind::kFlex && box.is_scroll_container()) {
      const FlexAxes axes(box);
      starts_at_right_ = axes.is_column ? axes.flips_cross() : axes.flips_main();
      starts_at_bottom_ = axes.is_column ? axes.flips_main() : axes.flips_cross();
    }
  }

  Overflow Find() {
    for (const Fragment& fragment : box_.fragments()) AddFragment(fragment);
    const Rect content = box_.content_box();
    if (box_.paragraph) {
      const LayoutUnit bottom = box_.paragraph->bottom + box_.outcome.content_offset;
      AddInFlow({content.x, bottom});
      // A line reaches further down than its text does.
      AddScrollable(Rect::Between(content.x, content.y, content.right(), bottom));
    }
    if (box_.kind == BoxKind::kGrid && !box_.rare->rows.empty() && !box_.rare->columns.empty()) {
      AddInFlow({box_.is_rtl() ? content.x : box_.rare->columns.back().second,
                 box_.rare->rows.back().second});
    }
    for (const Box* child : box_.children) {
      if (box_.has_lines && child->role != Role::kOutsideMarker) break;
      if (!child->is_out_of_flow) AddBox(*child);
    }
    bool has_fixed = false;
    for (const Box* child : box_.rare ? std::span(box_.rare->positioned) : std::span<Box*>()) {
      if (box_.kind == BoxKind::kViewport && child->is_fixed_to_viewport()) {
        has_fixed = true;
      } else {
        AddBox(*child);
      }
    }

    const Rect own_ink = DecorationInk(box_.border_box(), *box_.style);
    has_moving_ &= !box_.clips_x() || !box_.clips_y();
    return {.scrollable = scrollable_,
            .ink = WithFilters(own_ink.Unite(Clipped(box_, ink_, box_.padding_box())), *box_.style),
            .unbounded = has_moving_ || has_fixed || box_.outcome.has_escaping,
            .has_moving = has_moving_};
  }

 private:
  void AddFragment(const Fragment& fragment) {
    const css::ComputedStyle& style = *fragment.box->style;
    if (fragment.kind == Fragment::Kind::kBox) return AddBox(*fragment.box);
    if (fragment.kind == Fragment::Kind::kText) {
      ink_ = ink_.Unite(TextInk(fragment));
    } else {
      ink_ = ink_.Unite(DecorationInk(fragment.rect, style));
    }
    // Spaces that hang at the end of a line are not worth scrolling to.
    Rect rect = fragment.rect;
    if (fragment.hangs) rect.width = Clamp(box_.content_box().right() - rect.x, 0, rect.width);
    AddScrollable(rect);
    AddInFlow({rect.x, box_.border.top + box_.padding.top, rect.width, 0});
  }

  void AddBox(const Box& child) {
    const Overflow& overflow = OverflowOf(child);
    const Rect border_box = child.border_box();
    AddScrollable(Placed(child, border_box.Unite(Clipped(child, overflow.scrollable, border_box))));
    ink_ = ink_.Unite(Placed(child, overflow.ink));
    has_moving_ |= overflow.has_moving || Moves(child);
    if (child.is_out_of_flow) return;
    MarginStrut below = child.outcome.bottom_margins;
    below.Add(child.margin.bottom);
    Edges margin = child.margin;
    margin.bottom = below.Sum();
    AddInFlow(Outset(child.rect, margin));
  }

  // A scroll container's padding follows its content.
  void AddInFlow(const Rect& rect) {
    if (box_.is_scroll_container())
      scrollable_ = Reachable(scrollable_.Enclose(Outset(rect, box_.padding)));
  }

  void AddScrollable(const Rect& rect) {
    if (const Rect part = Reachable(rect); !part.empty()) scrollable_ = scrollable_.Enclose(part);
  }

  // Nothing can be scrolled to that lies before the corner where the content starts.
  Rect Reachable(const Rect& rect) const {
    return Rect::Between(starts_at_right_ ? rect.x : Max(rect.x, port_.x),
                         starts_at_bottom_ ? rect.y : Max(rect.y, port_.y),
                         starts_at_right_ ? Min(rect.right(), port_.right()) : rect.right(),
                         starts_at_bottom_ ? Min(rect.bottom(), port_.bottom()) : rect.bottom());
  }

  const Box& box_;
  const Rect port_ = box_.padding_box();
  bool starts_at_right_ = box_.is_rtl();
  bool starts_at_bottom_ = false;
  Rect scrollable_ = port_;
  Rect ink_;
  bool has_moving_ = false;
};

}  // namespace

const Overflow& OverflowOf(const Box& box) {
  if (!box.has_overflow) {
    box.overflow = OverflowFinder(box).Find();
    box.has_overflow = true;
  }
  return box.overflow;
}

const std::vector<InkBand>& BandsOf(const Box& box) {
  if (OverflowOf(box).bands) return *box.overflow.bands;
  std::vector<InkBand> bands((box.children.size() + kChildrenInBand - 1) / kChildrenInBand);
  for (size_t i = 0; i < box.children.size(); ++i) {
    AddToBand(box, *box.children[i], bands[i / kChildrenInBand]);
  }
  return *(box.overflow.bands = std::make_unique<std::vector<InkBand>>(std::move(bands)));
}

void InvalidateOverflow(Box& box) {
  for (Box* each = &box; each; each = each->parent) each->has_overflow = false;
}

ScrollRange ScrollRangeOf(const Box& box) {
  const Rect port = box.padding_box();
  const Rect content = OverflowOf(box).scrollable;
  const Point min = {(content.x - port.x).Round(), (content.y - port.y).Round()};
  return {min, min + Point{content.width.Round() - port.width.Round(),
                           content.height.Round() - port.height.Round()}};
}

}  // namespace layout
