// Images, shadows, filters and transforms.

#include <algorithm>

#include "net/url.h"
#include "renderer_proc/css/properties/compute_types.h"
#include "renderer_proc/css/values/math.h"

namespace css {
namespace {

using Items = std::span<const Value>;

// Whether an argument of a gradient is its geometry and not its first stop.
bool IsGeometry(const Value& argument) {
  const Value& first = argument.SpaceItems()[0];
  return first.is_quantity() || first.Is("to") || first.Is("at") || first.Is("from") ||
         first.Is("in") || first.Is("circle") || first.Is("ellipse") ||
         (first.is_keyword() && FindKeyword<RadialExtent>(first.text));
}

void SetSideOrCorner(Items sides, Gradient& out) {
  for (const Value& side : sides) {
    if (side.Is("left") || side.Is("right")) out.corner_x = side.Is("left") ? -1 : 1;
    if (side.Is("top") || side.Is("bottom")) out.corner_y = side.Is("top") ? -1 : 1;
  }
  if (out.corner_x != 0 && out.corner_y != 0) return;
  out.angle =
      static_cast<float>(out.corner_x != 0 ? 180 - 90 * out.corner_x : 90 + 90 * out.corner_y);
  out.corner_x = out.corner_y = 0;
  out.has_side = true;
}

// Simplified: stops are blended in sRGB, whatever space comes after `in`.
void ComputeGeometry(Items items, Context& context, Gradient& out) {
  if (items[0].Is("to")) return SetSideOrCorner(items, out);
  std::vector<Length> radii;
  for (size_t i = 0; i < items.size() && !items[i].Is("in"); ++i) {
    const Value& item = items[i];
    if (item.Is("at")) {
      out.center = {ComputeAs<Length>(items[i + 1], context),
                    ComputeAs<Length>(items[i + 2], context)};
      break;
    }
    if (!item.is_quantity()) {
      out.is_circle |= item.Is("circle");
      out.extent = FindKeyword<RadialExtent>(item.text).value_or(out.extent);
    } else if (out.kind == Gradient::Kind::kRadial) {
      radii.push_back(ComputeAs<Length>(item, context));
    } else {
      out.angle = ComputePixels(item, context);
    }
  }
  if (!radii.empty()) out.radii = {radii.front(), radii.back()};
  out.is_circle |= radii.size() == 1;
}

Gradient ComputeGradient(const Value& value, Context& context) {
  constexpr double kTurn = 360;
  Gradient out{.repeating = value.text.starts_with("repeating")};
  if (value.text.ends_with("radial-gradient")) out.kind = Gradient::Kind::kRadial;
  if (value.text.ends_with("conic-gradient")) out.kind = Gradient::Kind::kConic;
  if (out.kind == Gradient::Kind::kConic) out.angle = 0;
  const bool has_geometry = IsGeometry(value.items[0]);
  if (has_geometry) ComputeGeometry(value.items[0].SpaceItems(), context, out);
  for (const Value& argument : Items(value.items).subspan(has_geometry ? 1 : 0)) {
    const Items stop = argument.SpaceItems();
    out.stops.push_back({ComputeAs<StyleColor>(stop[0], context)});
    if (stop.size() == 1) continue;
    out.stops.back().position =
        out.kind == Gradient::Kind::kConic
            ? Length::Percent(static_cast<float>(Evaluate(stop[1], nullptr, kTurn) / kTurn * 100))
            : ComputeAs<Length>(stop[1], context);
  }
  return out;
}

// The axis that a function such as translateY names: 0 to 2, or `otherwise`.
size_t AxisOf(std::string_view name, size_t otherwise) {
  return name.back() >= 'X' && name.back() <= 'Z' ? name.back() - 'X' : otherwise;
}

TransformFunction ComputeTranslate(Items arguments, size_t axis, Context& context) {
  TransformFunction out;
  for (const Value& argument : arguments) {
    if (axis == 2) {
      out.numbers[0] = ComputePixels(argument, context);
    } else {
      Compute(argument, context, axis++ == 0 ? out.offset.x : out.offset.y);
    }
  }
  return out;
}

TransformFunction ComputeScale(Items arguments, std::string_view name, Context& context) {
  TransformFunction out{.kind = TransformFunction::Kind::kScale, .numbers = {1, 1, 1}};
  size_t axis = AxisOf(name, 0);
  for (const Value& argument : arguments) out.numbers[axis++] = ComputeNumber(argument, context);
  if (name == "scale" && arguments.size() == 1) out.numbers[1] = out.numbers[0];
  return out;
}

TransformFunction ComputeRotate(Items arguments, size_t axis, Context& context) {
  TransformFunction out{TransformFunction::Kind::kRotate};
  out.numbers[axis] = 1;
  for (size_t i = 0; arguments.size() == 4 && i < 3; ++i) {
    out.numbers[i] = ComputeNumber(arguments[i], context);
  }
  out.numbers[3] = ComputeNumber(arguments.back(), context);
  return out;
}

}  // namespace

void Compute(const Value& value, Context& context, Image& out) {
  if (value.kind == Value::Kind::kFunction) out.gradient = ComputeGradient(value, context);
  if (value.kind != Value::Kind::kUrl || value.text.empty()) return;
  const auto url = context.base_url ? context.base_url->Resolve(value.text) : std::nullopt;
  out.url = url ? url->href() : value.text;
}

void Compute(const Value& value, Context& context, BackgroundSize& out) {
  if (value.Is("cover") || value.Is("contain")) {
    out.kind = value.Is("cover") ? BackgroundSize::Kind::kCover : BackgroundSize::Kind::kContain;
  } else {
    Compute(value, context, out.size);
  }
}

void Compute(const Value& value, Context& context, BackgroundRepeat& out) {
  if (value.Is("repeat-x") || value.Is("repeat-y")) {
    (value.Is("repeat-x") ? out.y : out.x) = Repeat::kNoRepeat;
  } else {
    Compute(value.SpaceItems().front(), context, out.x);
    Compute(value.SpaceItems().back(), context, out.y);
  }
}

void Compute(const Value& value, Context& context, Shadow& out) {
  const std::array lengths = {&out.x, &out.y, &out.blur, &out.spread};
  size_t count = 0;
  for (const Value& item : value.items) {
    if (item.is_quantity()) {
      *lengths[count++] = ComputePixels(item, context);
    } else if (item.Is("inset")) {
      out.inset = true;
    } else {
      Compute(item, context, out.color);
    }
  }
}

void Compute(const Value& value, Context& context, Filter& out) {
  using enum FilterKind;
  Compute(value, context, out.kind);
  if (out.kind == kDropShadow) return Compute(value.items[0], context, out.shadow);
  out.amount = out.kind == kBlur || out.kind == kHueRotate ? 0 : 1;
  if (!value.items.empty()) out.amount = ComputePixels(value.items[0], context);
  if (out.kind == kGrayscale || out.kind == kInvert || out.kind == kOpacity || out.kind == kSepia) {
    out.amount = std::min(out.amount, 1.0F);
  }
}

void Compute(const Value& value, Context& context, TransformFunction& out) {
  using enum TransformFunction::Kind;
  const std::string& name = value.text;
  const Items arguments = value.items;
  if (name.starts_with("translate")) {
    out = ComputeTranslate(arguments, AxisOf(name, 0), context);
  } else if (name.starts_with("scale")) {
    out = ComputeScale(arguments, name, context);
  } else if (name.starts_with("rotate")) {
    out = ComputeRotate(arguments, AxisOf(name, 2), context);
  } else if (name == "matrix3d") {
    // Simplified: only its 2D part is kept.
    constexpr std::array<size_t, 6> kPlane = {0, 1, 4, 5, 12, 13};
    out.kind = kMatrix;
    std::ranges::transform(kPlane, out.numbers.begin(),
                           [&](size_t i) { return ComputeNumber(arguments[i], context); });
  } else {
    out.kind = name == "matrix" ? kMatrix : name == "perspective" ? kPerspective : kSkew;
    size_t index = AxisOf(name, 0);
    for (const Value& argument : arguments) {
      if (argument.is_quantity()) out.numbers[index++] = ComputeNumber(argument, context);
    }
  }
}

// `translate`, `rotate` and `scale` become lists of one function.
void Compute(const Value& value, Context& context, TransformList& out) {
  const Items items = value.SpaceItems();
  if (context.property == PropertyId::kTransform || value.Is("none")) {
    ComputeItems(value, context, out);
  } else if (context.property == PropertyId::kTranslate) {
    out = {ComputeTranslate(items, 0, context)};
  } else if (context.property == PropertyId::kScale) {
    out = {ComputeScale(items, "scale", context)};
  } else {
    out = {ComputeRotate(items, items[0].is_keyword() ? items[0].text[0] - 'x' : 2, context)};
  }
}

}  // namespace css
