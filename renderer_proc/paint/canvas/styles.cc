#include "renderer_proc/paint/canvas/styles.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "script/bindings.h"

namespace paint::canvas {

const script::Interface<CanvasGradient> CanvasGradient::kInterface(
    "CanvasGradient", nullptr, [](script::Members& members) {
      members.Method("addColorStop", &CanvasGradient::AddColorStop);
    });

const script::Interface<CanvasPattern> CanvasPattern::kInterface("CanvasPattern", nullptr);

void CanvasGradient::AddColorStop(float offset, std::string_view color) {
  if (!(offset >= 0 && offset <= 1)) {
    throw script::DomException(
        "IndexSizeError",
        base::StrCat("The provided value (", offset, ") is outside the range (0.0, 1.0)."));
  }
  const std::optional<Color> parsed = css::ParseColor(color);
  if (!parsed) {
    throw script::DomException("SyntaxError", base::StrCat("The value provided ('", color,
                                                           "') could not be parsed as a color."));
  }
  std::vector<Gradient::Stop>& stops = gradient.stops;
  stops.insert(std::ranges::upper_bound(stops, offset, {}, &Gradient::Stop::offset),
               {offset, *parsed});
}

script::Value Style::Get() const {
  return object_ ? script::Value::From(object_) : script::Value::From(SerializeColor(color_));
}

void Style::Set(const script::Value& value) {
  if (script::Cast<CanvasGradient>(value) || script::Cast<CanvasPattern>(value)) {
    object_ = value.object();
  } else if (const std::optional<Color> color = css::ParseColor(value.As<std::string>())) {
    color_ = *color;
    object_ = nullptr;
  }
}

Brush Style::ToBrush() const {
  if (!object_) return color_;
  if (const auto* pattern = script::Cast<CanvasPattern>(object_)) return pattern->picture;
  return script::Cast<CanvasGradient>(object_)->gradient;
}

std::string SerializeColor(const Color& color) {
  if (color.is_opaque())
    return absl::StrFormat("#%02x%02x%02x", color.red, color.green, color.blue);
  return absl::StrFormat("rgba(%d, %d, %d, %g)", color.red, color.green, color.blue,
                         std::round(color.alpha * 1000) / 1000);
}

}  // namespace paint::canvas
