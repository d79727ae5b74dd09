#include "renderer_proc/paint/fragments.h"

#include <cmath>
#include <ranges>

#include "renderer_proc/paint/borders.h"
#include "renderer_proc/paint/gradients.h"

namespace paint {
namespace {

using css::TextDecorationStyle;

// `background-clip: text` on the box that has the lines, or on an inline box around the text, shows
// through text that has no colour itself. Simplified: only a gradient, and only the top one.
std::optional<Gradient> BackgroundThroughText(const PaintStep& step) {
  for (const layout::Box* box = step.fragment->box->parent; box; box = box->parent) {
    const css::ComputedStyle& style = *box->style;
    const std::optional<css::Gradient>& gradient = style.background_image()[0].gradient;
    if (gradient && style.background_clip()[0] == css::BackgroundBox::kText) {
      const layout::Rect rect = box == step.box ? box->border_box() : step.fragment->rect;
      return ResolveGradient(*gradient, style, Snap(rect, step.origin));
    }
    if (box == step.box) break;
  }
  return std::nullopt;
}

void PaintWave(const Rect& line, float thickness, Color color, DisplayList& list) {
  constexpr int kMostWaves = 4096;
  const float length = 4 * thickness + 2;
  const float swing = 3 * thickness + 0.5F;
  const float y = line.y + thickness + 1.5F;
  Path wave;
  wave.MoveTo({line.x, y});
  for (int i = 0; i < kMostWaves && wave.current()->x < line.right(); ++i) {
    const float middle = wave.current()->x + length / 2;
    wave.CurveTo({middle, y + swing}, {middle, y - swing}, {middle + length / 2, y});
  }
  list.Add(DrawPath{.path = std::move(wave),
                    .brush = color,
                    .stroke = Stroke{.width = thickness},
                    .clip = Path(RoundedRect{line.Inset({.bottom = -2 * swing})})});
}

// `crossing` is the text, if its glyphs may cross the line.
void PaintDecorationLine(const Rect& line, float thickness,
                         const css::AppliedTextDecoration& decoration, const DrawText* crossing,
                         DisplayList& list) {
  const auto paint_solid = [&](const Rect& rect) {
    if (!crossing) return list.Fill(rect, decoration.color);
    list.Add(DrawUnderline{{crossing->run, crossing->origin, decoration.color}, rect});
  };
  switch (decoration.style) {
    case TextDecorationStyle::kDotted:
      return PaintRule(line, css::BorderStyle::kDotted, decoration.color, list);
    case TextDecorationStyle::kDashed:
      return PaintRule(line, css::BorderStyle::kDashed, decoration.color, list);
    case TextDecorationStyle::kWavy:
      return PaintWave(line, thickness, decoration.color, list);
    case TextDecorationStyle::kDouble:
      paint_solid(line.Moved({0, std::round(thickness + 1)}));
      [[fallthrough]];
    case TextDecorationStyle::kSolid:
      paint_solid(line);
  }
}

// Chromium's thickness and positions.
void PaintDecorations(const PaintStep& step, const DrawText& text, bool in_front,
                      DisplayList& list) {
  // Simplified: an underline skips only these, which leaves it whole under Chinese, as it should.
  constexpr std::string_view kDescenders = "gjpqyJQ,;()[]{}|@";
  const css::ComputedStyle& style = *step.fragment->box->style;
  if (step.box->role == layout::Role::kOutsideMarker) return;
  for (const css::AppliedTextDecoration& decoration : style.text_decorations()) {
    const Rect rect = Snap(step.fragment->rect, step.origin);
    const float size = style.font_size();
    const css::Length& asked = decoration.thickness;
    const float thickness =
        std::max(asked.is_keyword() ? size / 10 : std::round(asked.Resolve(size)), 1.0F);
    const auto paint_at = [&](float y, const DrawText* crossing = nullptr) {
      PaintDecorationLine({rect.x, std::round(y), rect.width, std::floor(thickness)}, thickness,
                          decoration, crossing, list);
    };
    if (decoration.line.underline && !in_front) {
      const css::Length& offset = style.text_underline_offset();
      const bool descends = layout::TextOf(*step.box, *step.fragment).find_first_of(kDescenders) !=
                            std::string_view::npos;
      paint_at(text.origin.y + (offset.is_auto() ? std::ceil(thickness / 2) : offset.Resolve(size)),
               descends ? &text : nullptr);
    }
    if (decoration.line.overline && !in_front) paint_at(rect.y - std::floor(thickness));
    if (decoration.line.line_through && in_front) {
      paint_at(std::lerp(rect.y, text.origin.y, 2.0F / 3) - thickness / 2);
    }
  }
}

}  // namespace

void PaintText(const PaintStep& step, DisplayList& list) {
  const layout::Fragment& fragment = *step.fragment;
  const css::ComputedStyle& style = *fragment.box->style;
  const std::shared_ptr<const text::GlyphRun>& run = layout::GlyphsOf(*step.box, fragment);
  const Point origin = {step.origin.x + ToFloat(fragment.rect.x),
                        std::floor(step.origin.y + ToFloat(fragment.baseline) + 0.5F)};

  for (const css::Shadow& shadow : std::views::reverse(style.text_shadow())) {
    list.Add(DrawText{run, origin + Point{shadow.x, shadow.y}, style.Resolve(shadow.color),
                      shadow.blur / 2});
  }
  PaintDecorations(step, {run, origin}, /*in_front=*/false, list);
  if (const Color color = style.Resolve(style.text_fill_color()); !color.is_transparent()) {
    list.Add(DrawText{run, origin, color});
  } else if (std::optional<Gradient> gradient = BackgroundThroughText(step)) {
    list.Add(DrawText{run, origin, std::move(*gradient)});
  }
  PaintDecorations(step, {run, origin}, /*in_front=*/true, list);
}

void PaintBullet(const PaintStep& step, DisplayList& list) {
  const css::ComputedStyle& style = *step.fragment->box->style;
  const Rect rect = Snap(step.fragment->rect, step.origin);
  const RoundedRect disc = Rounded(rect, rect.width);
  // The triangles are equilateral.
  constexpr float kAltitude = 0.86F;
  const auto triangle = [&](const std::vector<Point>& corners) {
    Path path;
    path.Add(Path::Polygon(corners), UnitSquareTo(rect));
    list.Add(DrawPath{std::move(path), style.color()});
  };
  switch (style.list_style_type().style) {
    case css::CounterStyle::kCircle:
      return list.FillRing(disc.Outset(0.5), disc.Outset(-0.5), style.color());
    case css::CounterStyle::kSquare:
      return list.Fill(rect, style.color());
    case css::CounterStyle::kDisclosureClosed:
      return triangle({{0, 0}, {kAltitude, 0.5}, {0, 1}});
    case css::CounterStyle::kDisclosureOpen:
      return triangle(
          {{0, (1 - kAltitude) / 2}, {1, (1 - kAltitude) / 2}, {0.5, (1 + kAltitude) / 2}});
    default:
      return list.Fill(disc, style.color());
  }
}

}  // namespace paint
