#include "renderer_proc/paint/backgrounds.h"

#include <cmath>
#include <ranges>

#include "renderer_proc/paint/gradients.h"

namespace paint {
namespace {

using css::Repeat;

// CSS Backgrounds, "background-size". A gradient has no natural size.
Point TileSize(const css::BackgroundSize& size, const Rect& area, const image::Image* image) {
  const Point natural = (image ? AreaOf(*image) : area).size();
  if (size.kind != css::BackgroundSize::Kind::kLengths) {
    const auto [fit, fill] = std::minmax({area.width / natural.x, area.height / natural.y});
    const float scale = size.kind == css::BackgroundSize::Kind::kCover ? fill : fit;
    return {natural.x * scale, natural.y * scale};
  }
  const auto& [width, height] = size.size;
  Point tile = {width.is_auto() ? natural.x : width.Resolve(area.width),
                height.is_auto() ? natural.y : height.Resolve(area.height)};
  if (image && width.is_auto()) tile.x = tile.y * natural.x / natural.y;
  if (image && height.is_auto()) tile.y = tile.x * natural.y / natural.x;
  return tile;
}

// Where the first copy of a layer's image goes.
Rect PlaceTile(const css::ComputedStyle& style, size_t layer, const Rect& area,
               const image::Image* image) {
  Point size = TileSize(style.background_size().Cyclic(layer), area, image);
  const css::BackgroundRepeat repeat = style.background_repeat().Cyclic(layer);
  const auto fit = [](float room, float tile) {
    return room / std::max(std::round(room / tile), 1.0F);
  };
  if (repeat.x == Repeat::kRound) size.x = fit(area.width, size.x);
  if (repeat.y == Repeat::kRound) size.y = fit(area.height, size.y);
  const Point offset = {style.background_position_x().Cyclic(layer).Resolve(area.width - size.x),
                        style.background_position_y().Cyclic(layer).Resolve(area.height - size.y)};
  return {area.x + std::round(offset.x), area.y + std::round(offset.y), size.x, size.y};
}

// Simplified: `space` repeats with no space.
void PaintLayer(const css::ComputedStyle& style, size_t layer, const Rect& area,
                const RoundedRect& clip, ImageFinder find_image, DisplayList& list) {
  const css::Image& source = style.background_image()[layer];
  const std::shared_ptr<const image::Image> image =
      source.url.empty() ? nullptr : find_image(source.url);
  if (!image && !source.gradient) return;
  const Rect tile = PlaceTile(style, layer, area, image.get());
  if (tile.empty()) return;

  const css::BackgroundRepeat repeat = style.background_repeat().Cyclic(layer);
  const Rect& across = repeat.x == Repeat::kNoRepeat ? tile : clip.rect;
  const Rect& down = repeat.y == Repeat::kNoRepeat ? tile : clip.rect;
  const Rect covered = clip.rect.Intersect({across.x, down.y, across.width, down.height});
  if (covered.empty()) return;
  const bool repeats = !tile.Outset(0.5).Contains(covered);

  DrawPath draw = {.path = Path(covered == clip.rect ? clip : RoundedRect{covered})};
  if (covered != clip.rect && clip.is_rounded()) draw.clip = Path(clip);
  if (image) {
    draw.brush = Picture{image, MapBetween(AreaOf(*image), tile),
                         repeats ? Picture::Extend::kRepeat : Picture::Extend::kEdge,
                         style.image_rendering() == css::ImageRendering::kAuto};
  } else {
    Gradient gradient = ResolveGradient(*source.gradient, style, tile);
    if (repeats) gradient.tile = tile;
    draw.brush = std::move(gradient);
  }
  list.Add(std::move(draw));
}

}  // namespace

bool HasBackground(const css::ComputedStyle& style) {
  return !style.Resolve(style.background_color()).is_transparent() ||
         !std::ranges::all_of(style.background_image(), &css::Image::is_none);
}

void PaintBackground(const css::ComputedStyle& style, const BoxShape& shape, ImageFinder find_image,
                     DisplayList& list) {
  const size_t layers = style.background_image().size();
  for (size_t layer = layers; layer-- > 0;) {
    const css::BackgroundBox clip = style.background_clip().Cyclic(layer);
    // The text is painted with this layer instead.
    if (clip == css::BackgroundBox::kText) continue;
    if (layer == layers - 1) list.Fill(shape.Edge(clip), style.Resolve(style.background_color()));
    if (style.background_image()[layer].is_none()) continue;
    PaintLayer(style, layer, shape.Edge(style.background_origin().Cyclic(layer)).rect,
               shape.Edge(clip), find_image, list);
  }
}

void PaintCanvasBackground(const css::ComputedStyle& style, const BoxShape& root, const Rect& page,
                           const Rect& viewport, ImageFinder find_image, DisplayList& list) {
  const Placement scrolled = list.placement();
  list.Fill(Rect::Everything(), style.Resolve(style.background_color()));
  for (size_t layer = style.background_image().size(); layer-- > 0;) {
    if (style.background_attachment().Cyclic(layer) == css::BackgroundAttachment::kFixed) {
      list.set_placement({});
      PaintLayer(style, layer, viewport, {viewport}, find_image, list);
    } else {
      list.set_placement(scrolled);
      const Rect area = root.Edge(style.background_origin().Cyclic(layer)).rect;
      PaintLayer(style, layer, area, {page}, find_image, list);
    }
  }
}

void PaintBoxShadows(const css::ComputedStyle& style, const BoxShape& shape, bool inset,
                     DisplayList& list) {
  for (const css::Shadow& shadow : std::views::reverse(style.box_shadow())) {
    const Color color = style.Resolve(shadow.color);
    if (shadow.inset != inset || color.is_transparent()) continue;
    const RoundedRect box = inset ? shape.padding_edge() : shape.border_edge;
    RoundedRect cast = box.Outset(inset ? -shadow.spread : shadow.spread);
    cast.rect = cast.rect.Moved({shadow.x, shadow.y});
    // CSS Backgrounds: the blur radius is twice the standard deviation.
    list.Add(DrawShadow{cast, box, color, shadow.blur / 2, inset});
  }
}

}  // namespace paint
