#include "renderer_proc/paint/broken_image.h"

#include "renderer_proc/dom/element.h"
#include "renderer_proc/text/font.h"

namespace paint {
namespace {

constexpr float kIconSize = 16;
constexpr Color kFrame = {192, 192, 192, 1};
constexpr Color kSky = {198, 216, 244, 1};
constexpr Color kHill = {88, 174, 57, 1};

void PaintIcon(Point corner, DisplayList& list) {
  const RoundedRect page = {Rect{1, 1, kIconSize - 2, kIconSize - 1}.Moved(corner)};
  list.Fill(page.Outset(-1), kSky);
  Path hill;
  hill.Add(Path::Polygon({{0.1F, 0.9F}, {0.45F, 0.45F}, {0.9F, 0.9F}}), UnitSquareTo(page.rect));
  list.Add(DrawPath{std::move(hill), kHill});
  list.FillRing(page, page.Outset(-1), kFrame);
}

}  // namespace

// Simplified: the text is one line, and is left out if it does not fit.
void PaintBrokenImage(const layout::Box& box, Rect content, DisplayList& list) {
  const dom::Element& element = *box.element();
  const std::string* alt = element.FindAttribute("alt"_atom);
  const bool has_size = !box.style->width().is_auto() && !box.style->height().is_auto();
  if (has_size && (!alt || alt->empty())) {
    list.FillRing({content}, RoundedRect{content}.Outset(-1), kFrame);
    content = content.Outset(-2);
  }
  if ((alt && alt->empty()) || content.width < kIconSize || content.empty()) return;
  PaintIcon(content.origin(), list);

  const text::Font& font = layout::FontOf(*box.style);
  const auto run = std::make_shared<const text::GlyphRun>(font.Shape(alt ? *alt : ""));
  if (run->glyphs.empty() || kIconSize + run->width > content.width + 1) return;
  const Point baseline = {kIconSize, static_cast<float>(font.metrics().ascent)};
  list.Add(DrawText{run, content.origin() + baseline, box.style->color()});
}

}  // namespace paint
