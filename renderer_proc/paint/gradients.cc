#include "renderer_proc/paint/gradients.h"

#include <cmath>
#include <numbers>

namespace paint {
namespace {

using Stops = std::vector<Gradient::Stop>;
using css::RadialExtent;

// Stands in for a length of zero, which nothing can be divided by.
constexpr float kTiny = 0.001F;
// Simplified: a repeating conic gradient has at most this many stops.
constexpr size_t kMostConicStops = 1024;

float Radians(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }

// CSS Images, "color stop fixup". Offsets are fractions of `length`, and may be outside 0 to 1.
Stops FixUpStops(const css::Gradient& gradient, const css::ComputedStyle& style, float length) {
  Stops stops;
  size_t last_placed = 0;
  for (size_t i = 0; i < gradient.stops.size(); ++i) {
    const css::Length& position = gradient.stops[i].position;
    stops.push_back({0, style.Resolve(gradient.stops[i].color)});
    if (position.is_auto() && i + 1 < gradient.stops.size()) continue;
    const float offset = position.is_auto() ? 1 : position.Resolve(length) / length;
    const float from = stops[last_placed].offset;
    stops[i].offset = i == 0 ? offset : std::max(offset, from);
    for (size_t between = last_placed + 1; between < i; ++between) {
      const float fraction =
          static_cast<float>(between - last_placed) / static_cast<float>(i - last_placed);
      stops[between].offset = std::lerp(from, stops[i].offset, fraction);
    }
    last_placed = i;
  }
  return stops;
}

// Makes the stops span 0 to 1, and returns where those two were.
std::pair<float, float> Normalize(Stops& stops) {
  const float first = stops.front().offset;
  const float span = std::max(stops.back().offset - first, kTiny);
  for (Gradient::Stop& stop : stops) stop.offset = (stop.offset - first) / span;
  return {first, first + span};
}

void PlaceLinear(const css::Gradient& source, const css::ComputedStyle& style, const Rect& box,
                 Gradient& gradient) {
  // Towards a corner, the middle of the gradient goes through the two corners beside that one.
  const float angle = source.corner_x == 0
                          ? Radians(source.angle)
                          : std::atan2(static_cast<float>(source.corner_x) * box.height,
                                       static_cast<float>(-source.corner_y) * box.width);
  const Point direction = {std::sin(angle), -std::cos(angle)};
  const float length = std::abs(box.width * direction.x) + std::abs(box.height * direction.y);
  gradient.stops = FixUpStops(source, style, length);
  const auto at = [&](float offset) {
    const float distance = (offset - 0.5F) * length;
    return box.center() + Point{direction.x * distance, direction.y * distance};
  };
  const auto [first, last] = Normalize(gradient.stops);
  gradient.from = at(first);
  gradient.to = at(last);
}

Point RadiiOf(const css::Gradient& source, const Rect& box, Point center) {
  if (source.radii) {
    const float x = source.radii->x.Resolve(box.width);
    return {x, source.is_circle ? x : source.radii->y.Resolve(box.height)};
  }
  const bool closest =
      source.extent == RadialExtent::kClosestSide || source.extent == RadialExtent::kClosestCorner;
  const auto pick = [closest](float a, float b) {
    return closest ? std::min(std::abs(a), std::abs(b)) : std::max(std::abs(a), std::abs(b));
  };
  const Point sides = {pick(center.x, box.width - center.x), pick(center.y, box.height - center.y)};
  const bool to_corner = source.extent == RadialExtent::kClosestCorner ||
                         source.extent == RadialExtent::kFarthestCorner;
  if (source.is_circle) {
    const float radius = to_corner ? std::hypot(sides.x, sides.y) : pick(sides.x, sides.y);
    return {radius, radius};
  }
  const float factor = to_corner ? std::numbers::sqrt2_v<float> : 1;
  return {sides.x * factor, sides.y * factor};
}

void PlaceRadial(const css::Gradient& source, const css::ComputedStyle& style, Point radii,
                 Gradient& gradient) {
  const float radius = std::max(radii.x, kTiny);
  gradient.transform = gradient.transform * Scale(1, std::max(radii.y, kTiny) / radius);
  gradient.stops = FixUpStops(source, style, radius);
  if (!gradient.repeats) {
    for (Gradient::Stop& stop : gradient.stops) stop.offset = std::max(stop.offset, 0.0F);
  }
  const auto [first, last] = Normalize(gradient.stops);
  // A radius cannot be negative, so a repeating gradient starts some periods later.
  const float shift = first < 0 ? std::ceil(-first / (last - first)) * (last - first) : 0;
  gradient.from_radius = (first + shift) * radius;
  gradient.to_radius = (last + shift) * radius;
}

void PlaceConic(const css::Gradient& source, const css::ComputedStyle& style, float reach,
                Gradient& gradient) {
  gradient.transform = gradient.transform * Rotation(Radians(source.angle - 90));
  gradient.to_radius = reach;
  const Stops stops = FixUpStops(source, style, 1);
  const float period = stops.back().offset - stops.front().offset;
  const bool repeats = gradient.repeats && period > 0;
  float shift = repeats ? -std::ceil(stops.front().offset / period) * period : 0;
  do {
    for (const auto& [offset, color] : stops) {
      gradient.stops.push_back({std::clamp(offset + shift, 0.0F, 1.0F), color});
    }
    shift += period;
  } while (repeats && gradient.stops.back().offset < 1 && gradient.stops.size() < kMostConicStops);
}

}  // namespace

Gradient ResolveGradient(const css::Gradient& source, const css::ComputedStyle& style,
                         const Rect& box) {
  Gradient gradient = {.repeats = source.repeating};
  if (source.stops.empty()) return gradient;
  if (source.kind == css::Gradient::Kind::kLinear) {
    gradient.transform = Translation(box.origin());
    PlaceLinear(source, style, {0, 0, box.width, box.height}, gradient);
    return gradient;
  }
  const Point center = {source.center.x.Resolve(box.width), source.center.y.Resolve(box.height)};
  gradient.transform = Translation(box.origin() + center);
  if (source.kind == css::Gradient::Kind::kRadial) {
    gradient.kind = Gradient::Kind::kRadial;
    PlaceRadial(source, style, RadiiOf(source, box, center), gradient);
  } else {
    gradient.kind = Gradient::Kind::kConic;
    PlaceConic(source, style, box.width + box.height + std::hypot(center.x, center.y), gradient);
  }
  return gradient;
}

}  // namespace paint
