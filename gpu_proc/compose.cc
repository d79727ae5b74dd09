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

// What is drawn, and which of its pixels is at the top left of the area that it is drawn in.
struct Source {
  Image image;
  int x = 0;
  int y = 0;
};

// The mask starts at the top left of `area`.
void Blend(const Source& source, const Image& mask, const Area& area, const Target& target) {
  pixman_image_composite32(PIXMAN_OP_OVER, source.image.get(), mask.get(), target.image.get(),
                           source.x, source.y, 0, 0, area.left - target.area.left,
                           area.top - target.area.top, area.width(), area.height());
}

// The bitmap as it appears in `area`, where `t` takes the screen's pixels to its own. It has no
// image if the transform is beyond Pixman's 16-bit numbers.
Source Place(const Bitmap& bitmap, const Shape::Transform& t, const Area& area) {
  const double x = t.a * area.left + t.c * area.top + t.e;
  const double y = t.b * area.left + t.d * area.top + t.f;
  const pixman_f_transform exact = {{{t.a, t.c, x}, {t.b, t.d, y}, {0, 0, 1}}};
  pixman_transform transform;
  if (!pixman_transform_from_pixman_f_transform(&transform, &exact)) return {};
  // Most tiles are only moved, by whole pixels, and Pixman copies those several times as fast.
  if (pixman_transform_is_int_translate(&transform)) {
    return {Wrap(bitmap), static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))};
  }
  Image image = Wrap(bitmap);
  pixman_image_set_transform(image.get(), &transform);
  pixman_image_set_filter(image.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  return {std::move(image)};
}

Source Stretch(const Bitmap& picture, const Shape& box, const Area& area) {
  const Shape::Transform& t = box.from_screen();
  const double x = picture.width / box.width();
  const double y = picture.height / box.height();
  Source source = Place(picture, {t.a * x, t.b * y, t.c * x, t.d * y, t.e * x, t.f * y}, area);
  if (source.image) pixman_image_set_repeat(source.image.get(), PIXMAN_REPEAT_PAD);
  return source;
}

Source SourceOf(const Step& quad, const Area& area, const PluginPictures& plugins) {
  if (quad.tile) {
    return quad.tile->pixels.empty() ? Source() : Place(*quad.tile, quad.shape.from_screen(), area);
  }
  const auto picture = plugins.find(quad.plugin);
  if (picture == plugins.end() || picture->second.pixels.empty()) return {Solid(quad.color)};
  return Stretch(picture->second, quad.shape, area);
}

// How much of the quad shows at each pixel of `area`. Null means all of it.
Image MaskOf(const Frame& frame, const Step& quad, const Area& area) {
  std::vector<const Shape*> clips;
  for (const Frame::Clip* clip = &frame.clips[quad.clip]; !clip->fills_bounds;
       clip = &frame.clips[clip->parent]) {
    if (!clip->shape.fills_bounds()) clips.push_back(&clip->shape);
  }
  if (clips.empty() && quad.shape.fills_bounds()) return OpacityMask(quad.opacity);

  const uint8_t full = ToAlpha(quad.opacity);
  Image mask = Blank(PIXMAN_a8, area);
  auto* row = reinterpret_cast<uint8_t*>(pixman_image_get_data(mask.get()));
  for (int y = area.top; y < area.bottom; ++y, row += pixman_image_get_stride(mask.get())) {
    const auto [first, last] = quad.shape.Span(y);
    for (int x = std::max(first, area.left); x < std::min(last, area.right); ++x) {
      double coverage = 1;
      for (const Shape* clip : clips) coverage *= clip->Coverage(x, y);
      row[x - area.left] = coverage == 1 ? full : ToAlpha(coverage * quad.opacity);
    }
  }
  return mask;
}

}  // namespace

void Compose(const Frame& frame, const Area& damage, Bitmap& screen,
             const PluginPictures& plugins) {
  if (damage.empty()) return;
  std::vector<Target> targets;
  targets.push_back({Wrap(screen), {0, 0, screen.width, screen.height}});
  Blend({Solid(kWhite)}, nullptr, damage, targets.back());

  for (const Step& step : frame.steps) {
    const Area area = step.bounds.Intersect(damage);
    switch (step.kind) {
      case Step::Kind::kQuad:
        if (area.empty()) break;
        if (const Source source = SourceOf(step, area, plugins); source.image) {
          Blend(source, MaskOf(frame, step, area), area, targets.back());
        }
        break;
      case Step::Kind::kBeginGroup:
        targets.push_back({Blank(PIXMAN_a8r8g8b8, area), area});
        break;
      case Step::Kind::kEndGroup: {
        Target group = std::move(targets.back());
        targets.pop_back();
        if (!area.empty())
          Blend({std::move(group.image)}, OpacityMask(step.opacity), area, targets.back());
        break;
      }
    }
  }
}

}  // namespace gpu
