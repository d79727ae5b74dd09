#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/paint/canvas/bitmap.h"
#include "renderer_proc/paint/canvas/styles.h"
#include "script/convert.h"

namespace paint::canvas {

class ImageData;
class PathBuilder;

// What a <canvas> shows. Null if it has no context, or no area.
std::shared_ptr<const image::Image> PictureOf(const dom::Element& element);

// HTML's "drawing state", which save() and restore() keep.
struct State : Compositing {
  Style fill;
  Style stroke;
  Stroke pen;
  std::string blend_name = "source-over";
  bool smooths_images = true;
  std::string font_text = "10px sans-serif";
  // Nothing until text is first drawn or a font is set.
  std::optional<css::FontGroup> font;
  std::string text_align = "start";
  std::string text_baseline = "alphabetic";

  void Trace(script::Tracer& tracer) const { tracer.Visit(fill, stroke); }
};

// CanvasRenderingContext2D. context_bindings.cc lists what script sees.
class Context : public html::CanvasContext {
 public:
  static const script::Interface<Context> kInterface;
  using Arguments = script::Rest<script::Value>;

  // The element's context, which is made if it has none.
  static Context& Of(html::CanvasElement& element);
  explicit Context(html::CanvasElement& element);

  html::CanvasElement& element() const { return element_; }
  State& state() { return state_; }
  Bitmap& bitmap() { return bitmap_; }

  void Reset() override;
  void Save() { saved_.push_back(state_); }
  void Restore();
  void Transform(const Matrix& matrix);

  void ClearRect(float x, float y, float width, float height);
  void FillRect(float x, float y, float width, float height);
  void StrokeRect(float x, float y, float width, float height);

  void BeginPath() { path_ = {}; }
  PathBuilder BuildPath();
  // These take a Path2D or use the context's path. A fill rule comes last.
  void Fill(const Arguments& arguments);
  void StrokePath(const Arguments& arguments);
  void Clip(const Arguments& arguments);
  bool Covers(const Arguments& arguments, bool by_stroke);

  void SetFont(const std::string& text);
  void DrawString(const std::string& text, float x, float y, std::optional<float> max_width,
                  bool by_stroke);
  script::Value MeasureText(const std::string& text);

  void DrawImage(const script::Value& source, const script::Rest<float>& numbers);
  CanvasPattern* CreatePattern(const script::Value& source,
                               const script::Nullable<std::string>& repeat);

  ImageData& GetImageData(int x, int y, int width, int height);
  void PutImageData(ImageData& data, int x, int y, const script::Rest<int>& dirty);
  // A canvas may answer a request for any other type with PNG. Empty if it has no area.
  std::string ToPng();

  void Trace(script::Tracer& tracer) const override;

 private:
  // A path in the current coordinates, and the arguments that came after it.
  struct ChosenPath {
    Path path;
    std::span<const script::Value> rest;
  };
  ChosenPath ChoosePath(const Arguments& arguments) const;
  const css::FontGroup& Font();
  // Null while it has no pixels.
  std::shared_ptr<const image::Image> UseImage(const script::Value& source);
  void CheckOriginClean(const char* message) const;

  html::CanvasElement& element_;
  Bitmap bitmap_;
  State state_;
  std::vector<State> saved_;
  // In pixels.
  Path path_;
  // False once a picture from another origin has been used, which script may not read back.
  bool is_origin_clean_ = true;
};

}  // namespace paint::canvas
