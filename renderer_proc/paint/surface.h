#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "renderer_proc/paint/display_item.h"

namespace paint {

// Pixels, and a Cairo context that draws on them. One thread uses it at a time.
class Surface {
 public:
  // How new pixels are mixed with those that are there: a name that a canvas's
  // globalCompositeOperation takes.
  enum class Blend : uint8_t;
  static std::optional<Blend> FindBlend(std::string_view name);

  // `area` is on whole pixels, and says which of them this surface holds. They start clear.
  explicit Surface(const Rect& area);
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface();

  const Rect& area() const { return area_; }
  // Rows of premultiplied 0xAARRGGBB words, which may be written to.
  std::span<uint32_t> pixels() { return pixels_; }
  std::vector<uint32_t> TakePixels() && { return std::move(pixels_); }
  image::Bitmap TakeBitmap() && {
    return {static_cast<int>(area_.width), static_cast<int>(area_.height), std::move(pixels_)};
  }
  std::string EncodePng() const;

  // Save and Restore keep the transform, the clip and the blend.
  void Save();
  void Restore();
  // From the coordinates of what is drawn to the pixels. Nothing is drawn while it is singular.
  void SetTransform(const Matrix& transform);
  void ClipTo(const Path& path, bool is_even_odd = false);
  void SetBlend(Blend blend);

  void Draw(const DisplayItem& item);
  void StrokeText(const DrawText& text, const Stroke& stroke);
  // Draws another surface, moved by `offset` pixels, whatever the transform is.
  void Composite(const Surface& source, float opacity, Point offset = {});
  // The same, but with only its shape, in one colour.
  void CompositeShape(const Surface& source, Color color, Point offset = {});

  // The bounds of the glyphs' outlines.
  Rect InkOf(const text::GlyphRun& run);
  // Whether filling or stroking the path would cover a point.
  bool Covers(const DrawPath& draw, Point pixel);

 private:
  void DrawItem(const FillRect& fill);
  void DrawItem(const DrawPath& draw);
  void DrawItem(const DrawText& draw);
  void DrawItem(const DrawUnderline& underline);
  void DrawItem(const DrawShadow& shadow);
  // Blurs what `draw` draws, which stays within `bounds` even then, and puts it here in `color`.
  void DrawBlurred(const Rect& bounds, float blur, Color color,
                   absl::FunctionRef<void(Surface&)> draw);
  void SetPath(const Path& path, bool is_even_odd);
  void SetStroke(const Stroke& stroke);

  Rect area_;
  std::vector<uint32_t> pixels_;
  _cairo* context_;
  Matrix transform_;
  std::vector<Matrix> saved_transforms_;
  bool can_draw_ = true;
};

}  // namespace paint
