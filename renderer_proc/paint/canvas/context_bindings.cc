#include <charconv>
#include <functional>
#include <limits>

#include "renderer_proc/css/styles.h"
#include "renderer_proc/paint/canvas/canvas_path.h"
#include "renderer_proc/paint/canvas/context.h"
#include "renderer_proc/paint/canvas/image_data.h"
#include "script/bindings.h"

namespace paint::canvas {
namespace {

using script::Members;
using Names = std::vector<std::string_view>;

// The state keeps floats, and script should read back 0.1 and not 0.10000000149.
double ShortestDouble(float number) {
  std::array<char, 32> text = {};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), number).ptr;
  double result = 0;
  std::from_chars(text.data(), end, result);
  return result;
}

// A number of the drawing state, which ignores a value outside [least, most].
template <typename Find>
void DeclareNumber(Members& members, const char* name, Find find, float least,
                   float most = std::numeric_limits<float>::max()) {
  members.Attribute(
      name, [find](Context& self) { return ShortestDouble(find(self.state())); },
      [=](Context& self, float value) {
        if (value >= least && value <= most) find(self.state()) = value;
      });
}

// A keyword, which ignores a value that is not one of `names`.
void DeclareKeyword(Members& members, const char* name, std::string State::*field,
                    const Names& names) {
  members.Attribute(
      name, [field](Context& self) { return self.state().*field; },
      [=](Context& self, const std::string& value) {
        if (std::ranges::count(names, value) > 0) self.state().*field = value;
      });
}

// The same for the pen, whose enumerators are in the order of `names`.
template <typename Enum>
void DeclareKeyword(Members& members, const char* name, Enum Stroke::*field, const Names& names) {
  members.Attribute(
      name, [=](Context& self) { return names[static_cast<size_t>(self.state().pen.*field)]; },
      [=](Context& self, const std::string& value) {
        const auto found = std::ranges::find(names, value);
        if (found != names.end())
          self.state().pen.*field = static_cast<Enum>(found - names.begin());
      });
}

void DeclareStyle(Members& members, const char* name, Style State::*field) {
  members.Attribute(
      name, [field](Context& self) { return (self.state().*field).Get(); },
      [field](Context& self, const script::Value& value) { (self.state().*field).Set(value); });
}

void DeclareTransforms(Members& members) {
  members.Method("translate", [](Context& self, double x, double y) {
    self.Transform(Matrix::Translation(x, y));
  });
  members.Method("scale", [](Context& self, double x, double y) { self.Transform(Scale(x, y)); });
  members.Method("rotate", [](Context& self, double angle) { self.Transform(Rotation(angle)); });
  members.Method("transform",
                 [](Context& self, double a, double b, double c, double d, double e, double f) {
                   self.Transform({a, b, c, d, e, f});
                 });
  members.Method("resetTransform", [](Context& self) { self.state().transform = {}; });
  members.Method("setTransform", [](Context& self, const Context::Arguments& arguments) {
    const auto at = [&arguments](size_t i) { return arguments[i].As<double>(); };
    const Matrix m = arguments.size() >= 6
                         ? Matrix{at(0), at(1), at(2), at(3), at(4), at(5)}
                         : ReadMatrix(arguments.empty() ? script::Dictionary()
                                                        : script::Dictionary(arguments[0]));
    if (AreFinite(m.a, m.b, m.c, m.d, m.e, m.f)) self.state().transform = m;
  });
}

void DeclareCompositing(Members& members) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  DeclareNumber(members, "globalAlpha", std::mem_fn(&State::alpha), 0, 1);
  DeclareNumber(members, "shadowBlur", std::mem_fn(&State::shadow_blur), 0);
  DeclareNumber(members, "shadowOffsetX", std::mem_fn(&State::shadow_x), kLowest);
  DeclareNumber(members, "shadowOffsetY", std::mem_fn(&State::shadow_y), kLowest);
  members.Attribute(
      "shadowColor", [](Context& self) { return SerializeColor(self.state().shadow_color); },
      [](Context& self, const std::string& text) {
        self.state().shadow_color = css::ParseColor(text).value_or(self.state().shadow_color);
      });
  members.Attribute(
      "globalCompositeOperation", [](Context& self) { return self.state().blend_name; },
      [](Context& self, const std::string& name) {
        const std::optional<Surface::Blend> blend = Surface::FindBlend(name);
        if (!blend) return;
        self.state().blend = *blend;
        self.state().blend_name = name;
      });
}

void DeclarePen(Members& members) {
  constexpr float kAboveZero = std::numeric_limits<float>::min();
  const auto of_pen = [](float Stroke::*field) {
    return [field](State& state) -> float& { return state.pen.*field; };
  };
  DeclareNumber(members, "lineWidth", of_pen(&Stroke::width), kAboveZero);
  DeclareNumber(members, "miterLimit", of_pen(&Stroke::miter_limit), kAboveZero);
  DeclareNumber(members, "lineDashOffset", of_pen(&Stroke::dash_offset),
                std::numeric_limits<float>::lowest());
  DeclareKeyword(members, "lineCap", &Stroke::cap, {"butt", "round", "square"});
  DeclareKeyword(members, "lineJoin", &Stroke::join, {"miter", "round", "bevel"});
  members.Method("getLineDash", [](Context& self) { return self.state().pen.dashes; });
  members.Method("setLineDash", [](Context& self, const std::vector<double>& dashes) {
    if (!std::ranges::all_of(dashes, [](double dash) { return AreFinite(dash) && dash >= 0; }))
      return;
    std::vector<double>& kept = self.state().pen.dashes;
    kept = dashes;
    if (dashes.size() % 2 == 1) kept.insert(kept.end(), dashes.begin(), dashes.end());
  });
}

void DeclareBrushes(Members& members) {
  DeclareStyle(members, "fillStyle", &State::fill);
  DeclareStyle(members, "strokeStyle", &State::stroke);
  const auto make = [](const Gradient& gradient) -> CanvasGradient& {
    if (!AreFinite(gradient.from.x, gradient.from.y, gradient.to.x, gradient.to.y,
                   gradient.from_radius, gradient.to_radius, gradient.transform.a)) {
      throw script::TypeError("The provided double value is non-finite.");
    }
    CheckRadius(std::min(gradient.from_radius, gradient.to_radius));
    return script::New<CanvasGradient>(gradient);
  };
  members.Function("createLinearGradient", [=](float x0, float y0, float x1, float y1) -> auto& {
    return make({Gradient::Kind::kLinear, {x0, y0}, {x1, y1}});
  });
  members.Function("createRadialGradient",
                   [=](float x0, float y0, float r0, float x1, float y1, float r1) -> auto& {
                     return make({Gradient::Kind::kRadial, {x0, y0}, {x1, y1}, r0, r1});
                   });
  members.Function("createConicGradient", [=](double angle, float x, float y) -> auto& {
    constexpr float kReach = 8192;
    return make({Gradient::Kind::kConic, {}, {}, 0, kReach, Translation({x, y}) * Rotation(angle)});
  });
  members.Method("createPattern", &Context::CreatePattern);
}

void DeclareShapes(Members& members) {
  members.Method("clearRect", &Context::ClearRect);
  members.Method("fillRect", &Context::FillRect);
  members.Method("strokeRect", &Context::StrokeRect);
  members.Method("beginPath", &Context::BeginPath);
  DeclarePathMethods<Context>(members);
  members.Method("fill", &Context::Fill);
  members.Method("stroke", &Context::StrokePath);
  members.Method("clip", &Context::Clip);
  for (const bool by_stroke : {false, true}) {
    members.Method(by_stroke ? "isPointInStroke" : "isPointInPath",
                   [by_stroke](Context& self, const Context::Arguments& arguments) {
                     return self.Covers(arguments, by_stroke);
                   });
  }
}

void DeclareText(Members& members) {
  members.Attribute(
      "font", [](Context& self) { return self.state().font_text; }, &Context::SetFont);
  DeclareKeyword(members, "textAlign", &State::text_align,
                 {"start", "end", "left", "right", "center"});
  DeclareKeyword(members, "textBaseline", &State::text_baseline,
                 {"top", "hanging", "middle", "alphabetic", "ideographic", "bottom"});
  members.Method("measureText", &Context::MeasureText);
  for (const bool by_stroke : {false, true}) {
    members.Method(by_stroke ? "strokeText" : "fillText",
                   [by_stroke](Context& self, const std::string& text, float x, float y,
                               std::optional<float> max_width) {
                     self.DrawString(text, x, y, max_width, by_stroke);
                   });
  }
}

void DeclarePixels(Members& members) {
  members.Method("drawImage", &Context::DrawImage);
  members.Attribute(
      "imageSmoothingEnabled", [](Context& self) { return self.state().smooths_images; },
      [](Context& self, bool enabled) { self.state().smooths_images = enabled; });
  members.Method("getImageData", &Context::GetImageData);
  members.Method("putImageData", &Context::PutImageData);
  members.Function("createImageData",
                   [](const script::Value& first, std::optional<int> height) -> ImageData& {
                     if (height) return ImageData::Create(first.As<int>(), *height);
                     const ImageData& model = first.As<ImageData>();
                     return ImageData::Create(model.width(), model.height());
                   });
}

}  // namespace

const script::Interface<Context> Context::kInterface("CanvasRenderingContext2D", nullptr,
                                                     [](Members& members) {
                                                       members.Attribute("canvas",
                                                                         &Context::element);
                                                       members.Method("save", &Context::Save);
                                                       members.Method("restore", &Context::Restore);
                                                       members.Method("reset", &Context::Reset);
                                                       DeclareTransforms(members);
                                                       DeclareCompositing(members);
                                                       DeclarePen(members);
                                                       DeclareBrushes(members);
                                                       DeclareShapes(members);
                                                       DeclareText(members);
                                                       DeclarePixels(members);
                                                     });

}  // namespace paint::canvas
