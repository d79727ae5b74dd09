#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "renderer_proc/css/color.h"
#include "renderer_proc/image/image.h"
#include "renderer_proc/paint/path.h"
#include "renderer_proc/text/glyph_run.h"

// Paint makes no pixels. It records these instructions, and the raster threads carry them out.
namespace paint {

using css::Color;

struct Gradient {
  enum class Kind : uint8_t { kLinear, kRadial, kConic };
  struct Stop {
    // From 0 to 1, in order.
    float offset = 0;
    Color color;
    auto Fields() const { return std::tie(offset, color); }
  };

  Kind kind = Kind::kLinear;
  // The ends of the line, or the centres of the two circles. A conic gradient goes clockwise around
  // `from`, and starts at its right.
  Point from;
  Point to;
  float from_radius = 0;
  float to_radius = 0;
  // From the gradient's coordinates to the item's.
  Matrix transform;
  std::vector<Stop> stops;
  bool repeats = false;
  // CSS blends colours that are weighted by their alpha. A canvas and SVG do not.
  bool is_premultiplied = true;
  // This part of it is repeated in every direction, as a background image is.
  std::optional<Rect> tile;

  auto Fields() const {
    return std::tie(kind, from, to, from_radius, to_radius, transform, stops, repeats,
                    is_premultiplied, tile);
  }
};

struct Picture {
  // What lies beyond its edges.
  enum class Extend : uint8_t { kEdge, kRepeat, kNothing };

  std::shared_ptr<const image::Image> image;
  // From the image's pixels to the item's coordinates.
  Matrix transform;
  Extend extend = Extend::kEdge;
  bool is_smooth = true;
  auto Fields() const { return std::tuple(image->id(), transform, extend, is_smooth); }
};

inline Rect AreaOf(const image::Image& image) {
  return {0, 0, static_cast<float>(image.width()), static_cast<float>(image.height())};
}

using Brush = std::variant<Color, Gradient, Picture>;

// Scales the alpha of a colour or a gradient. A picture stays as it is.
void Fade(Brush& brush, float opacity);

struct Stroke {
  enum class Cap : uint8_t { kButt, kRound, kSquare };
  enum class Join : uint8_t { kMiter, kRound, kBevel };

  float width = 1;
  Cap cap = Cap::kButt;
  Join join = Join::kMiter;
  float miter_limit = 10;
  std::vector<double> dashes;
  float dash_offset = 0;
  auto Fields() const { return std::tie(width, cap, join, miter_limit, dashes, dash_offset); }
};

// The commonest item, which needs no path.
struct FillRect {
  RoundedRect shape;
  Color color;
  auto Fields() const { return std::tie(shape, color); }
};

struct DrawPath {
  Path path;
  Brush brush;
  // Without one the path is filled.
  std::optional<Stroke> stroke;
  bool is_even_odd = false;
  // If it is not empty, only what is inside this shows, by the even-odd rule.
  Path clip;
  auto Fields() const { return std::tie(path, brush, stroke, is_even_odd, clip); }
};

struct DrawText {
  std::shared_ptr<const text::GlyphRun> run;
  // The left end of the baseline.
  Point origin;
  Brush brush;
  // For a shadow: the standard deviation of its blur.
  float blur = 0;
  // Applies to the glyphs and `origin`, but not to the brush.
  Matrix transform;
};

// A line that leaves gaps where the glyphs cross it.
struct DrawUnderline {
  DrawText text;
  Rect line;
};

struct DrawShadow {
  RoundedRect shape;
  // The shadow shows only outside this, or if it is inset only inside.
  RoundedRect box;
  Color color;
  // The standard deviation.
  float blur = 0;
  bool is_inset = false;
  auto Fields() const { return std::tie(shape, box, color, blur, is_inset); }
};

using DisplayItem = std::variant<FillRect, DrawPath, DrawText, DrawUnderline, DrawShadow>;

// A blur is taken to reach this many standard deviations.
constexpr float kBlurReach = 3;

// All that the item can touch.
Rect BoundsOf(const DisplayItem& item);
uint64_t FingerprintOf(const DisplayItem& item);

}  // namespace paint
