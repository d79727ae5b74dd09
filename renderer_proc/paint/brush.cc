#include "renderer_proc/paint/brush.h"

#include <cairo.h>

#include <cmath>
#include <numbers>

namespace paint {
namespace {

using Pattern = std::unique_ptr<cairo_pattern_t, decltype(&cairo_pattern_destroy)>;
using Stops = std::vector<Gradient::Stop>;

// Pixman blends colour and alpha apart, so a fade to `transparent` would pass through grey. Stops
// in between keep it close to the premultiplied blend that CSS wants.
constexpr int kStepsOfFade = 12;
// A conic gradient is a fan of at least this many wedges.
constexpr int kWedges = 64;
// A repeated gradient whose tile is larger than this is rastered coarser.
constexpr float kLargestTile = 1024;

Pattern Own(cairo_pattern_t* pattern) { return {pattern, cairo_pattern_destroy}; }

double Unit(uint8_t channel) { return channel / 255.0; }

Color Mix(const Color& from, const Color& to, float fraction, bool is_premultiplied) {
  const float alpha = std::lerp(from.alpha, to.alpha, fraction);
  const float weight = is_premultiplied && alpha > 0 ? fraction * to.alpha / alpha : fraction;
  const auto channel = [weight](float a, float b) {
    return static_cast<uint8_t>(std::lround(std::lerp(a, b, std::min(weight, 1.0F))));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          alpha};
}

// Adds stops so that none is far from the next, by `steps_between`.
template <typename StepsBetween>
Stops Subdivide(const Stops& stops, bool is_premultiplied, StepsBetween steps_between) {
  Stops finer;
  for (size_t i = 0; i + 1 < stops.size(); ++i) {
    auto [from, to] = std::pair(stops[i], stops[i + 1]);
    if (is_premultiplied && from.color.is_transparent()) (from.color = to.color).alpha = 0;
    if (is_premultiplied && to.color.is_transparent()) (to.color = from.color).alpha = 0;
    const int steps = std::max(steps_between(from, to), 1);
    for (int step = 0; step <= steps; ++step) {
      const float fraction = static_cast<float>(step) / static_cast<float>(steps);
      finer.push_back({std::lerp(from.offset, to.offset, fraction),
                       Mix(from.color, to.color, fraction, is_premultiplied)});
    }
  }
  return stops.size() < 2 ? stops : finer;
}

Pattern MakeConic(const Gradient& gradient) {
  Stops stops = gradient.stops;
  stops.insert(stops.begin(), {0, stops.front().color});
  stops.push_back({1, stops.back().color});
  stops = Subdivide(stops, gradient.is_premultiplied, [](const auto& from, const auto& to) {
    return static_cast<int>(std::ceil((to.offset - from.offset) * kWedges));
  });

  Pattern mesh = Own(cairo_pattern_create_mesh());
  const auto line_to_rim = [&](float turns) {
    const double angle = 2 * std::numbers::pi * turns;
    cairo_mesh_pattern_line_to(mesh.get(), gradient.from.x + gradient.to_radius * std::cos(angle),
                               gradient.from.y + gradient.to_radius * std::sin(angle));
  };
  for (size_t i = 0; i + 1 < stops.size(); ++i) {
    if (stops[i].offset == stops[i + 1].offset) continue;
    cairo_mesh_pattern_begin_patch(mesh.get());
    cairo_mesh_pattern_move_to(mesh.get(), gradient.from.x, gradient.from.y);
    line_to_rim(stops[i].offset);
    line_to_rim(stops[i + 1].offset);
    cairo_mesh_pattern_line_to(mesh.get(), gradient.from.x, gradient.from.y);
    for (unsigned corner = 0; corner < 4; ++corner) {
      const Color& color = stops[i + corner / 2].color;
      cairo_mesh_pattern_set_corner_color_rgba(mesh.get(), corner, Unit(color.red),
                                               Unit(color.green), Unit(color.blue), color.alpha);
    }
    cairo_mesh_pattern_end_patch(mesh.get());
  }
  return mesh;
}

Pattern MakeLinearOrRadial(const Gradient& gradient) {
  const auto [from, to] = std::pair(gradient.from, gradient.to);
  Pattern pattern = Own(gradient.kind == Gradient::Kind::kLinear
                            ? cairo_pattern_create_linear(from.x, from.y, to.x, to.y)
                            : cairo_pattern_create_radial(from.x, from.y, gradient.from_radius,
                                                          to.x, to.y, gradient.to_radius));
  const auto steps_between = [&gradient](const auto& a, const auto& b) {
    return gradient.is_premultiplied && a.color.alpha != b.color.alpha ? kStepsOfFade : 1;
  };
  for (const auto& [offset, color] :
       Subdivide(gradient.stops, gradient.is_premultiplied, steps_between)) {
    cairo_pattern_add_color_stop_rgba(pattern.get(), offset, Unit(color.red), Unit(color.green),
                                      Unit(color.blue), color.alpha);
  }
  cairo_pattern_set_extend(pattern.get(),
                           gradient.repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  return pattern;
}

void Use(cairo_t* context, const Color& color) {
  cairo_set_source_rgba(context, Unit(color.red), Unit(color.green), Unit(color.blue), color.alpha);
}

// `transform` goes from the pattern's coordinates to the item's.
void Use(cairo_t* context, const Pattern& pattern, const Matrix& transform) {
  const std::optional<Matrix> inverse = transform.Inverse();
  if (!inverse || !IsUsable(*inverse) || cairo_pattern_status(pattern.get())) {
    return Use(context, css::kTransparent);
  }
  const cairo_matrix_t matrix = ToCairo(*inverse);
  cairo_pattern_set_matrix(pattern.get(), &matrix);
  cairo_set_source(context, pattern.get());
}

void UseTiled(cairo_t* context, const Pattern& pattern, const Gradient& gradient) {
  const Rect& tile = *gradient.tile;
  const double width = std::ceil(std::min(tile.width, kLargestTile));
  const double height = std::ceil(std::min(tile.height, kLargestTile));
  const CairoSurface pixels(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(width),
                                                       static_cast<int>(height)),
                            cairo_surface_destroy);
  cairo_t* painter = cairo_create(pixels.get());
  Use(painter, pattern,
      Scale(width / tile.width, height / tile.height) * Translation(Point() - tile.origin()) *
          gradient.transform);
  cairo_paint(painter);
  cairo_destroy(painter);

  const Pattern tiled = Own(cairo_pattern_create_for_surface(pixels.get()));
  cairo_pattern_set_extend(tiled.get(), CAIRO_EXTEND_REPEAT);
  Use(context, tiled, Translation(tile.origin()) * Scale(tile.width / width, tile.height / height));
}

void Use(cairo_t* context, const Gradient& gradient) {
  if (gradient.stops.empty()) return Use(context, css::kTransparent);
  const Pattern pattern =
      gradient.kind == Gradient::Kind::kConic ? MakeConic(gradient) : MakeLinearOrRadial(gradient);
  if (gradient.tile) return UseTiled(context, pattern, gradient);
  Use(context, pattern, gradient.transform);
}

void Use(cairo_t* context, const Picture& picture) {
  cairo_matrix_t m;
  cairo_get_matrix(context, &m);
  const Matrix to_pixels = Matrix{m.xx, m.yx, m.xy, m.yy} * picture.transform;
  const image::Bitmap& bitmap =
      picture.image->Pixels(picture.is_smooth ? LargestScale(to_pixels) : 1);
  if (bitmap.empty()) return Use(context, css::kTransparent);
  const Matrix to_image = Scale(1.0 * picture.image->width() / bitmap.width,
                                1.0 * picture.image->height() / bitmap.height);

  const CairoSurface surface = WrapPixels(bitmap.pixels, bitmap.width, bitmap.height);
  const Pattern pattern = Own(cairo_pattern_create_for_surface(surface.get()));
  constexpr std::array kExtends = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_NONE};
  cairo_pattern_set_extend(pattern.get(), kExtends[static_cast<size_t>(picture.extend)]);
  // Down to half size the bilinear filter misses no pixel, and it is much the quicker.
  const cairo_filter_t smooth =
      LargestScale(to_pixels * to_image) < 0.5 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR;
  cairo_pattern_set_filter(pattern.get(), picture.is_smooth ? smooth : CAIRO_FILTER_NEAREST);
  Use(context, pattern, picture.transform * to_image);
}

}  // namespace

CairoSurface WrapPixels(std::span<const uint32_t> pixels, int width, int height) {
  // Cairo has one type for what it reads and what it writes.
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(pixels.data()));
  return {cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, width, height,
                                              width * static_cast<int>(sizeof(uint32_t))),
          cairo_surface_destroy};
}

bool IsUsable(const Matrix& m) {
  return std::isnormal(m.a * m.d - m.b * m.c) && std::isfinite(m.e) && std::isfinite(m.f);
}

cairo_matrix_t ToCairo(const Matrix& m) { return {m.a, m.b, m.c, m.d, m.e, m.f}; }

void SetSource(cairo_t* context, const Brush& brush) {
  std::visit([context](const auto& choice) { Use(context, choice); }, brush);
}

}  // namespace paint
