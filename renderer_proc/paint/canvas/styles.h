#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/paint/display_item.h"
#include "script/object.h"

namespace paint::canvas {

struct CanvasGradient : script::Object {
  static const script::Interface<CanvasGradient> kInterface;
  explicit CanvasGradient(Gradient shape) : gradient(std::move(shape)) {
    gradient.is_premultiplied = false;
  }
  void AddColorStop(float offset, std::string_view color);

  Gradient gradient;
};

struct CanvasPattern : script::Object {
  static const script::Interface<CanvasPattern> kInterface;
  explicit CanvasPattern(Picture source) : picture(std::move(source)) {}

  Picture picture;
};

// `fillStyle` or `strokeStyle`.
class Style {
 public:
  script::Value Get() const;
  // Ignores what is no colour.
  void Set(const script::Value& value);
  Brush ToBrush() const;
  void Trace(script::Tracer& tracer) const { tracer.Visit(object_); }

 private:
  Color color_ = css::kBlack;
  // A gradient or a pattern, which comes before the colour.
  script::Object* object_ = nullptr;
};

// HTML's "serialization of a color".
std::string SerializeColor(const Color& color);

}  // namespace paint::canvas
