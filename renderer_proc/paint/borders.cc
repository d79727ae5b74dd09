#include "renderer_proc/paint/borders.h"

#include <cmath>

namespace paint {
namespace {

using css::BorderStyle;

// Sides go clockwise from the top, and side i runs from corner i to corner i + 1.
constexpr size_t kSides = 4;

struct Side {
  float width = 0;
  BorderStyle style = BorderStyle::kNone;
  Color color;

  bool is_visible() const { return width > 0 && !color.is_transparent(); }
  bool is_shaded() const { return style >= BorderStyle::kGroove && style <= BorderStyle::kOutset; }
};
using Border = std::array<Side, kSides>;

Side SideOf(const css::ComputedStyle& style, size_t index, float width) {
  const std::array styles = {style.border_top_style(), style.border_right_style(),
                             style.border_bottom_style(), style.border_left_style()};
  const std::array colors = {style.border_top_color(), style.border_right_color(),
                             style.border_bottom_color(), style.border_left_color()};
  Side side = {width, styles[index], style.Resolve(colors[index])};
  // Chromium: a shaded border that has no colour of its own is light grey, as an <hr> is,
  // except in a table.
  constexpr Color kUnsetShade = {238, 238, 238, 1};
  const bool is_of_table =
      style.display() == css::Display::kTable || style.display() == css::Display::kTableCell;
  if (side.is_shaded() && colors[index].is_current && !is_of_table) side.color = kUnsetShade;
  return side;
}

// Chromium: the sides of a shaded border are a third of full brightness darker and lighter than its
// colour, except that a colour near black or white is not pushed further that way.
Color Shade(const Color& color, bool is_dark) {
  constexpr float kStep = 84;
  constexpr float kNearBlack = 0x20;
  constexpr uint8_t kNearWhite = 0xeb;
  const float value = std::max({color.red, color.green, color.blue});
  float steps = is_dark ? -1 : 1;
  if (value <= kNearBlack) steps = is_dark ? 1 : 2;
  if (!is_dark && std::min({color.red, color.green, color.blue}) > kNearWhite) steps = 0;
  const float wanted = std::clamp(value + steps * kStep, 0.0F, 255.0F);
  const auto scale = [&](float channel) {
    return static_cast<uint8_t>(value == 0 ? wanted : channel * wanted / value);
  };
  return {scale(color.red), scale(color.green), scale(color.blue), color.alpha};
}

// Dashes or dots that begin and end `length` with a whole one. A closed line ends with a gap.
Stroke Dashes(float width, BorderStyle style, float length, bool is_closed) {
  constexpr float kThick = 3;
  const bool is_dotted = style == BorderStyle::kDotted;
  const float dash = is_dotted ? width : width * (width >= kThick ? 2 : 3);
  float gap = is_dotted || width >= kThick ? width : width * 2;
  // Thin dots stay on whole pixels instead.
  if (!is_dotted || width > kThick) {
    const float gaps = std::round((length - (is_closed ? 0 : dash)) / (dash + gap));
    if (gaps < 1) return {.width = width};
    gap = std::max((length - dash * (gaps + (is_closed ? 0 : 1))) / gaps, 0.0F);
  }
  if (!is_dotted || width <= kThick) return {.width = width, .dashes = {dash, gap}};
  // A round dot is the cap of a dash with no length. The last would be lost to rounding.
  const double period = dash + gap - 0.001;
  return {.width = width,
          .cap = Stroke::Cap::kRound,
          .dashes = {0, period},
          .dash_offset = static_cast<float>(period) - width / 2};
}

void PaintDashedLine(Point from, Point to, const Side& side, Path clip, DisplayList& list) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  list.Add(DrawPath{.path = Path::Polyline({from, to}),
                    .brush = side.color,
                    .stroke = Dashes(side.width, side.style, length, false),
                    .clip = std::move(clip)});
}

std::array<Point, kSides> CornersOf(const Rect& rect) {
  return {rect.origin(),
          {rect.right(), rect.y},
          {rect.right(), rect.bottom()},
          {rect.x, rect.bottom()}};
}

class BorderPainter {
 public:
  BorderPainter(const Border& border, const RoundedRect& outer, DisplayList& list)
      : border_(border), outer_(outer), list_(list) {}

  void Paint(const Rect& gap) {
    const auto first = std::ranges::find_if(border_, &Side::is_visible);
    if (first == border_.end()) return;
    const bool is_uniform = std::ranges::all_of(border_, [&first](const Side& side) {
      return side.width == 0 || (side.style == first->style && side.color == first->color);
    });
    if (is_uniform && first->style == BorderStyle::kSolid && gap.empty()) {
      return PaintSolid(first->color);
    }
    if (is_uniform && IsDashed(*first) && outer_.is_rounded() &&
        std::ranges::all_of(border_,
                            [&](const Side& side) { return side.width == first->width; })) {
      return PaintRoundedDashes(*first, {});
    }
    for (size_t i = 0; i < kSides; ++i) {
      if (border_[i].is_visible()) PaintSide(i, i == 0 ? gap : Rect());
    }
  }

 private:
  static bool IsDashed(const Side& side) {
    return side.style == BorderStyle::kDashed || side.style == BorderStyle::kDotted;
  }

  // The edge that is this far through the border, from the outside.
  RoundedRect EdgeAt(float fraction, bool on_pixels = true) const {
    const auto depth = [&](const Side& side) {
      return on_pixels ? std::round(side.width * fraction) : side.width * fraction;
    };
    return outer_.Inset(
        {depth(border_[0]), depth(border_[1]), depth(border_[2]), depth(border_[3])});
  }

  void PaintSolid(Color color) {
    const RoundedRect inner = EdgeAt(1);
    if (outer_.is_rounded() || inner.rect.empty()) return list_.FillRing(outer_, inner, color);
    // Four thin rectangles touch fewer tiles than one ring does.
    const Rect& out = outer_.rect;
    const Rect& in = inner.rect;
    list_.Fill(Rect::FromEdges(out.x, out.y, out.right(), in.y), color);
    list_.Fill(Rect::FromEdges(out.x, in.bottom(), out.right(), out.bottom()), color);
    list_.Fill(Rect::FromEdges(out.x, in.y, in.x, in.bottom()), color);
    list_.Fill(Rect::FromEdges(in.right(), in.y, out.right(), in.bottom()), color);
  }

  // The part of the box that belongs to a side: up to the lines through its two mitres.
  Path WedgeOf(size_t side) const {
    const RoundedRect inner = EdgeAt(1);
    const std::array outside = CornersOf(outer_.rect);
    const std::array inside = CornersOf(inner.rect);
    // At a round corner the mitre goes on as far as the chord of the inner curve.
    const auto mitre_end = [&](size_t corner) {
      const Point radius = inner.radii[corner];
      const Point step = inside[corner] - outside[corner];
      if (radius == Point() || step == Point()) return inside[corner];
      const float further = 1 / (std::abs(step.x) / radius.x + std::abs(step.y) / radius.y);
      return inside[corner] + Point{step.x * further, step.y * further};
    };
    const size_t next = (side + 1) % kSides;
    return Path::Polygon({outside[side], outside[next], mitre_end(next), mitre_end(side)});
  }

  void PaintSide(size_t index, const Rect& gap) {
    const Side& side = border_[index];
    Path clip = WedgeOf(index);
    if (!gap.empty()) clip.Add(RoundedRect{gap.Intersect(clip.Bounds())});
    const auto band = [&](float from, float to, Color color) {
      list_.FillRing(EdgeAt(from), EdgeAt(to), color, clip);
    };
    const bool faces_light = index == 0 || index == kSides - 1;
    const bool is_sunken = side.style == BorderStyle::kInset || side.style == BorderStyle::kGroove;
    const bool is_dark = faces_light == is_sunken;

    if (IsDashed(side) && outer_.is_rounded()) {
      PaintRoundedDashes(side, std::move(clip));
    } else if (IsDashed(side)) {
      PaintStraightDashes(index, gap.empty() ? Path() : std::move(clip));
    } else if (side.style == BorderStyle::kDouble && side.width >= 3) {
      band(0, 1.0F / 3, side.color);
      band(2.0F / 3, 1, side.color);
    } else if (side.style == BorderStyle::kGroove || side.style == BorderStyle::kRidge) {
      band(0, 0.5, Shade(side.color, is_dark));
      band(0.5, 1, Shade(side.color, !is_dark));
    } else {
      const Color color = side.is_shaded() ? Shade(side.color, is_dark) : side.color;
      if (outer_.is_rounded()) return band(0, 1, color);
      list_.Add(DrawPath{.path = std::move(clip), .brush = color, .is_even_odd = true});
    }
  }

  void PaintStraightDashes(size_t index, Path clip) {
    const Rect& out = outer_.rect;
    const Rect middle = EdgeAt(0.5, false).rect;
    const float y = index == 0 ? middle.y : middle.bottom();
    const float x = index == 1 ? middle.right() : middle.x;
    const bool is_across = index % 2 == 0;
    PaintDashedLine(is_across ? Point{out.x, y} : Point{x, out.y},
                    is_across ? Point{out.right(), y} : Point{x, out.bottom()}, border_[index],
                    std::move(clip), list_);
  }

  void PaintRoundedDashes(const Side& side, Path clip) {
    // Going round a corner saves this much of its radius, each way.
    constexpr float kSavedByCorner = 0.2146F;
    const RoundedRect middle = EdgeAt(0.5, false);
    float length = 2 * (middle.rect.width + middle.rect.height);
    for (const Point& radius : middle.radii) length -= kSavedByCorner * (radius.x + radius.y);
    list_.Add(DrawPath{.path = Path(middle),
                       .brush = side.color,
                       .stroke = Dashes(side.width, side.style, length, true),
                       .clip = std::move(clip)});
  }

  Border border_;
  RoundedRect outer_;
  DisplayList& list_;
};

// Chromium's `outline: auto`: two pixels of colour, in a white line that shows on dark pages.
void PaintFocusRing(const RoundedRect& edge, Color color, DisplayList& list) {
  constexpr float kLeastRadius = 1.5;
  const RoundedRect middle = edge.is_rounded() ? edge : Rounded(edge.rect, kLeastRadius);
  list.FillRing(middle.Outset(2), middle, css::kWhite);
  list.FillRing(middle.Outset(1), middle.Outset(-1), color);
}

}  // namespace

void PaintBorder(const css::ComputedStyle& style, const BoxShape& shape, DisplayList& list,
                 const Rect& gap) {
  if (shape.border == Sides()) return;
  const auto [top, right, bottom, left] = shape.border;
  const Border border = {SideOf(style, 0, top), SideOf(style, 1, right), SideOf(style, 2, bottom),
                         SideOf(style, 3, left)};
  BorderPainter(border, shape.border_edge, list).Paint(gap);
}

void PaintRule(const Rect& rect, BorderStyle style, Color color, DisplayList& list) {
  if (rect.empty()) return;
  const bool is_across = rect.width >= rect.height;
  const Side side = {is_across ? rect.height : rect.width, style, color};
  const Border border = is_across ? Border{side, {}, {}, {}} : Border{Side(), {}, {}, side};
  BorderPainter(border, {rect}, list).Paint({});
}

void PaintCollapsedBorders(const layout::Box& table, Point origin, DisplayList& list) {
  for (const layout::CollapsedBorder& border : table.rare->collapsed_borders) {
    const Side side = SideOf(*border.source->style, static_cast<size_t>(border.side), 1);
    PaintRule(Snap(border.rect, origin), side.style, side.color, list);
  }
}

void PaintOutline(const css::ComputedStyle& style, const RoundedRect& border_edge,
                  DisplayList& list) {
  const RoundedRect inner = border_edge.Outset(std::round(style.outline_offset()));
  const Side side = {std::floor(style.outline_width()), style.outline_style(),
                     style.Resolve(style.outline_color())};
  if (side.style == BorderStyle::kAuto) {
    // Chromium: the ring covers a border, and does not go round it.
    const auto [top, right, bottom, left] = style.border_widths();
    const bool has_border = std::min({top, right, bottom, left}) > 0;
    return PaintFocusRing(inner.Outset(has_border ? -1 : 0), side.color, list);
  }
  BorderPainter({side, side, side, side}, inner.Outset(side.width), list).Paint({});
}

}  // namespace paint
