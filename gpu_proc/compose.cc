#include "gpu_proc/compose.h"

#include <pixman.h>

#include <cmath>

namespace gpu {
namespace {

using Step = Frame::Step;
using Image = std::unique_ptr<pixman_image_t,
                              decltype([](pixman_image_t* image) { pixman_image_unref(image); })>;

// Something to draw on, whose first pixel is at (area.left, area.top) of the screen.
struct Target {
  Image image;
  Area area;
};

Image Wrap(const Bitmap& bitmap) {
  // Pixman has one type for what it reads and what it writes.
  auto* pixels = const_cast<uint32_t*>(bitmap.pixels.data());
  const int stride = bitmap.width * static_cast<int>(sizeof(uint32_t));
  return Image(
      pixman_image_create_bits(PIXMAN_a8r8g8b8, bitmap.width, bitmap.height, pixels, stride));
}

Image Blank(pixman_format_code_t format, const Area& area) {
  return Image(pixman_image_create_bits(format, std::max(area.width(), 0),
                                        std::max(area.height(), 0), nullptr, 0));
}

Image Solid(uint32_t color) {
  const auto channel = [color](int shift) {
    return static_cast<uint16_t>(((color >> shift) & 0xff) * 0x101);
  };
  const pixman_color_t wide = {channel(16), channel(8), channel(0), channel(24)};
  return Image(pixman_image_create_solid_fill(&wide));
}

uint8_t ToAlpha(double opacity) { return static_cast<uint8_t>(std::lround(opacity * 255)); }

Image OpacityMask(float opacity) {
  return opacity == 1 ? nullptr : Solid(uint32_t{ToAlpha(opacity)} << 24);
}

// The source and the mask both start at the top left of `area`.
void Blend(const Image& source, const Image& mask, const Area& area, const Target& target) {
  pixman_image_composite32(PIXMAN_OP_OVER, source.get(), mask.get(), target.image.get(), 0, 0, 0, 0,
                           area.left - target.area.left, area.top - target.area.top, area.width(),
                           area.height());
}

// The tile as it appears in `area`. Null if the transform is beyond Pixman's 16-bit numbers.
Image PlaceTile(const Step& quad, const Area& area) {
  const Shape::Transform& t = quad.shape.from_screen();
  const pixman_f_transform exact = {{{t.a, t.c, t.a * area.left + t.c * area.top + t.e},
                                     {t.b, t.d, t.b * area.left + t.d * area.top + t.f},
                                     {0, 0, 1}}};
  pixman_transform transform;
  if (!pixman_transform_from_pixman_f_transform(&transform, &exact)) return nullptr;
  Image image = Wrap(*quad.tile);
  pixman_image_set_transform(image.get(), &transform);
  pixman_image_set_filter(image.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  return image;
}

// How much of the quad shows at each pixel of `area`. Null means all of it.
Image MaskOf(const Frame& frame, const Step& quad, const Area& area) {
  std::vector<const Shape*> clips;
  for (const Frame::Clip* clip = &frame.clips[quad.clip]; !clip->fills_bounds;
       clip = &frame.clips[clip->parent]) {
    if (!clip->shape.fills_bounds()) clips.push_back(&clip->shape);
  }
  if (clips.empty() && quad.shape.fills_bounds()) return OpacityMask(quad.opacity);

  Image mask = Blank(PIXMAN_a8, area);
  auto* row = reinterpret_cast<uint8_t*>(pixman_image_get_data(mask.get()));
  for (int y = area.top; y < area.bottom; ++y, row += pixman_image_get_stride(mask.get())) {
    const auto [first, last] = quad.shape.Span(y);
    for (int x = std::max(first, area.left); x < std::min(last, area.right); ++x) {
      double coverage = quad.opacity;
      for (const Shape* clip : clips) coverage *= clip->Coverage(x, y);
      row[x - area.left] = ToAlpha(coverage);
    }
  }
  return mask;
}

void DrawQuad(const Frame& frame, const Step& quad, const Area& area, const Target& target) {
  if (area.empty() || (quad.tile && quad.tile->pixels.empty())) return;
  const Image source = quad.tile ? PlaceTile(quad, area) : Solid(quad.color);
  if (source) Blend(source, MaskOf(frame, quad, area), area, target);
}

}  // namespace

void Compose(const Frame& frame, const Area& damage, Bitmap& screen) {
  if (damage.empty()) return;
  std::vector<Target> targets;
  targets.push_back({Wrap(screen), {0, 0, screen.width, screen.height}});
  Blend(Solid(kWhite), nullptr, damage, targets.back());

  for (const Step& step : frame.steps) {
    const Area area = step.bounds.Intersect(damage);
    switch (step.kind) {
      case Step::Kind::kQuad:
        DrawQuad(frame, step, area, targets.back());
        break;
      case Step::Kind::kBeginGroup:
        targets.push_back({Blank(PIXMAN_a8r8g8b8, area), area});
        break;
      case Step::Kind::kEndGroup: {
        const Target group = std::move(targets.back());
        targets.pop_back();
        if (!area.empty()) Blend(group.image, OpacityMask(step.opacity), area, targets.back());
        break;
      }
    }
  }
}

}  // namespace gpu
