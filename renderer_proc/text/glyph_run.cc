#include "renderer_proc/text/glyph_run.h"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/text/face.h"

namespace text {
namespace {

// Skia's, for a face that has no italic or no bold form.
constexpr double kFalseSlant = -0.25;
constexpr double kFalseBoldness = 1.0 / 28;
constexpr int kBoldFaceWeight = 600;

// Cairo puts each glyph on a whole pixel, which spaces small text unevenly. So we keep our own
// pictures of glyphs, each at four offsets within a pixel.
constexpr int kSubpixels = 4;
constexpr float kMaxCachedSize = 128;
constexpr size_t kMaxCachedGlyphs = 8192;

void SelectFont(cairo_t* context, const GlyphRun& run, const Glyph& glyph,
                cairo_hint_style_t hints) {
  const Face& face = *glyph.face;
  const double size = run.size * glyph.scale;
  const double slant = run.italic && !face.style().italic ? kFalseSlant : 0;
  const cairo_matrix_t matrix = {size, 0, slant * size, size, 0, 0};
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, hints);
  cairo_set_font_options(context, options);
  cairo_font_options_destroy(options);
  cairo_set_font_face(context, face.cairo_face());
  cairo_set_font_matrix(context, &matrix);
}

void AppendGlyph(cairo_t* context, const GlyphRun& run, const Glyph& glyph, double x, double y,
                 cairo_hint_style_t hints) {
  if (!glyph.face->cairo_face() || run.size <= 0) return;
  SelectFont(context, run, glyph, hints);
  const cairo_glyph_t placed = {glyph.id, x, y};
  cairo_glyph_path(context, &placed, 1);
}

double ExtraThickness(const GlyphRun& run, const Face& face) {
  return run.bold && face.style().weight < kBoldFaceWeight ? run.size * kFalseBoldness : 0;
}

void FillPath(cairo_t* context, double extra_thickness) {
  if (extra_thickness > 0) {
    cairo_set_line_width(context, extra_thickness);
    cairo_stroke_preserve(context);
  }
  cairo_fill(context);
}

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

Surface NewMask(int width, int height) {
  return {cairo_image_surface_create(CAIRO_FORMAT_A8, width, height), cairo_surface_destroy};
}

// How much of each pixel a glyph covers.
struct Picture {
  // From the glyph's origin.
  int left = 0;
  int top = 0;
  // Cairo drops glyphs on a surface without pixels, even from a path.
  Surface mask = NewMask(1, 1);
};

Picture DrawPicture(const GlyphRun& run, const Glyph& glyph, int subpixel) {
  const double x = static_cast<double>(subpixel) / kSubpixels;
  const double thickness = ExtraThickness(run, *glyph.face);
  Picture picture;
  double left = 0, top = 0, right = 0, bottom = 0;
  const Context measure(cairo_create(picture.mask.get()), cairo_destroy);
  AppendGlyph(measure.get(), run, glyph, x, 0, CAIRO_HINT_STYLE_SLIGHT);
  cairo_path_extents(measure.get(), &left, &top, &right, &bottom);
  if (right <= left) return picture;

  picture.left = static_cast<int>(std::floor(left - thickness));
  picture.top = static_cast<int>(std::floor(top - thickness));
  picture.mask = NewMask(static_cast<int>(std::ceil(right + thickness)) - picture.left,
                         static_cast<int>(std::ceil(bottom + thickness)) - picture.top);
  const Context context(cairo_create(picture.mask.get()), cairo_destroy);
  AppendGlyph(context.get(), run, glyph, x - picture.left, -picture.top, CAIRO_HINT_STYLE_SLIGHT);
  FillPath(context.get(), thickness);
  return picture;
}

const Picture& PictureOf(const GlyphRun& run, const Glyph& glyph, int subpixel) {
  using Key = std::tuple<const Face*, uint32_t, float, int, bool, bool>;
  thread_local absl::flat_hash_map<Key, Picture> pictures;
  const Key key(glyph.face, glyph.id, run.size * glyph.scale, subpixel, run.bold, run.italic);
  if (const auto found = pictures.find(key); found != pictures.end()) return found->second;
  if (pictures.size() >= kMaxCachedGlyphs) pictures.clear();
  return pictures.emplace(key, DrawPicture(run, glyph, subpixel)).first->second;
}

// Adds the picture to the mask, with its corner at (x, y).
void Stamp(const Picture& picture, cairo_surface_t* mask, int x, int y) {
  cairo_surface_t* source = picture.mask.get();
  const int left = std::max(x, 0);
  const int right =
      std::min(x + cairo_image_surface_get_width(source), cairo_image_surface_get_width(mask));
  const int bottom =
      std::min(y + cairo_image_surface_get_height(source), cairo_image_surface_get_height(mask));
  const ptrdiff_t from_stride = cairo_image_surface_get_stride(source);
  const ptrdiff_t to_stride = cairo_image_surface_get_stride(mask);
  const uint8_t* from = cairo_image_surface_get_data(source);
  uint8_t* to = cairo_image_surface_get_data(mask);
  for (int row = std::max(y, 0); row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      uint8_t& coverage = to[row * to_stride + column];
      coverage = std::min(UINT8_MAX, coverage + from[(row - y) * from_stride + column - x]);
    }
  }
}

// Gathers the glyphs in one mask, in device pixels, and paints through it.
void DrawPictures(cairo_t* context, const GlyphRun& run, double x, double y) {
  cairo_user_to_device(context, &x, &y);
  cairo_identity_matrix(context);
  double left = 0, top = 0, right = 0, bottom = 0;
  cairo_clip_extents(context, &left, &top, &right, &bottom);
  const double reach = 2 * run.size;
  const auto [first, last] = std::ranges::minmax(run.glyphs, {}, &Glyph::x);
  left = std::floor(std::max(left, x + first.x - reach));
  top = std::floor(std::max(top, y - reach));
  right = std::ceil(std::min(right, x + last.x + reach));
  bottom = std::ceil(std::min(bottom, y + reach / 2));
  if (right <= left || bottom <= top) return;

  const Surface mask = NewMask(static_cast<int>(right - left), static_cast<int>(bottom - top));
  if (cairo_surface_status(mask.get()) != CAIRO_STATUS_SUCCESS) return;
  for (const Glyph& glyph : run.glyphs) {
    if (x + glyph.x < left - reach || x + glyph.x > right + reach) continue;
    const double place = std::round((x + glyph.x - left) * kSubpixels) / kSubpixels;
    const double pixel = std::floor(place);
    const Picture& picture = PictureOf(run, glyph, static_cast<int>((place - pixel) * kSubpixels));
    Stamp(picture, mask.get(), static_cast<int>(pixel) + picture.left,
          static_cast<int>(std::floor(y + glyph.y - top + 0.5)) + picture.top);
  }
  cairo_surface_mark_dirty(mask.get());
  cairo_mask_surface(context, mask.get(), left, top);
}

}  // namespace

void Draw(cairo_t* context, const GlyphRun& run, double x, double y) {
  if (run.glyphs.empty()) return;
  cairo_matrix_t matrix;
  cairo_get_matrix(context, &matrix);
  cairo_save(context);
  if (matrix.xx == 1 && matrix.yy == 1 && matrix.xy == 0 && matrix.yx == 0 &&
      run.size <= kMaxCachedSize) {
    DrawPictures(context, run, x, y);
  } else {
    cairo_new_path(context);
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING);
    AppendPath(context, run, x, y);
    FillPath(context, ExtraThickness(run, *run.glyphs[0].face));
  }
  cairo_restore(context);
}

void AppendPath(cairo_t* context, const GlyphRun& run, double x, double y) {
  for (const Glyph& glyph : run.glyphs) {
    AppendGlyph(context, run, glyph, x + glyph.x, y + glyph.y, CAIRO_HINT_STYLE_NONE);
  }
}

}  // namespace text
