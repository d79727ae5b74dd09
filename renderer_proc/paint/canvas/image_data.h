#pragma once

#include "renderer_proc/paint/geometry.h"
#include "script/object.h"

namespace paint {
class Surface;
}

namespace paint::canvas {

// Pixels that script can read and write: red, green, blue and alpha, not premultiplied.
class ImageData : public script::Object {
 public:
  static const script::Interface<ImageData> kInterface;

  // Clear pixels. A negative size counts as positive.
  static ImageData& Create(int width, int height);
  ImageData(int width, int height, const script::Value& data)
      : width_(width), height_(height), data_(data) {}

  int width() const { return width_; }
  int height() const { return height_; }

  // Its top left pixel is at (x, y) of the surface. What is outside the surface is left alone.
  void CopyFrom(Surface& surface, int x, int y);
  void CopyTo(Surface& surface, int x, int y, const Rect& part) const;

  void Trace(script::Tracer& tracer) const override { tracer.Visit(data_); }

 private:
  // Calls `visit(uint8_t* rgba, uint32_t& pixel)` for each pixel that both have.
  template <typename Visit>
  void ForEachPixel(Surface& surface, int x, int y, const Rect& part, Visit visit) const;

  int width_;
  int height_;
  script::Traced data_;
};

}  // namespace paint::canvas
