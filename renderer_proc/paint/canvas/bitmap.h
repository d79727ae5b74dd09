#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "renderer_proc/html/canvas_element.h"
#include "renderer_proc/paint/surface.h"

namespace paint::canvas {

// The part of a context's drawing state that says how any shape reaches the pixels.
struct Compositing {
  struct Clip {
    // In pixels.
    Path path;
    bool is_even_odd = false;
    std::shared_ptr<const Clip> outer;
    int depth = 0;
  };

  Matrix transform;
  std::shared_ptr<const Clip> clip;
  float alpha = 1;
  Surface::Blend blend = *Surface::FindBlend("source-over");
  Color shadow_color;
  float shadow_blur = 0;
  float shadow_x = 0;
  float shadow_y = 0;
};

// A canvas's pixels. Chromium records a canvas's calls and rasters them later. Simplified: here
// each call draws at once, on the main thread, and paint takes a copy.
class Bitmap {
 public:
  explicit Bitmap(html::CanvasElement& element) : element_(element) {}

  // Clears it, and takes the element's size.
  void Reset();
  size_t size_in_bytes() const;

  // HTML's "drawing model". With `outline`, the item is text and is stroked.
  void Draw(DisplayItem item, const Compositing& how, const Stroke* outline = nullptr);

  Surface& ForReading();
  Surface& ForWriting();
  // Null for a canvas with no area.
  std::shared_ptr<const image::Image> Snapshot();

 private:
  void DrawThroughLayer(const Rect& bounds, float alpha, const Compositing& how,
                        absl::FunctionRef<void(Surface&)> draw);

  html::CanvasElement& element_;
  // Made when it is first needed.
  std::optional<Surface> surface_;
  std::shared_ptr<const image::Image> snapshot_;
  // Paint has been told of a change, and has not taken a snapshot since.
  bool is_waiting_for_paint_ = false;
};

}  // namespace paint::canvas
