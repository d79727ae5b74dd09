#include "renderer_proc/paint/svg_shapes.h"

#include <cmath>
#include <numbers>

#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/paint/svg_syntax.h"

namespace paint {
namespace {

// What a percentage refers to that is neither across nor down.
float Diagonal(Point size) { return std::hypot(size.x, size.y) / std::numbers::sqrt2_v<float>; }

Point PointOf(const dom::Element& element, dom::Atom x, dom::Atom y, Point size,
              Point absent = {}) {
  return {SvgLength(element, x, size.x, absent.x), SvgLength(element, y, size.y, absent.y)};
}

// Where only one of `rx` and `ry` is given, it stands for both.
Point RadiiOf(const dom::Element& element, Point size) {
  const Point given = PointOf(element, "rx"_atom, "ry"_atom, size, {-1, -1});
  return {given.x < 0 ? std::max(given.y, 0.0F) : given.x,
          given.y < 0 ? std::max(given.x, 0.0F) : given.y};
}

Path RectOutline(const dom::Element& element, Point size) {
  const Point extent = PointOf(element, "width"_atom, "height"_atom, size);
  const Rect rect =
      Rect{0, 0, extent.x, extent.y}.Moved(PointOf(element, "x"_atom, "y"_atom, size));
  if (rect.empty()) return {};
  const Point radii = RadiiOf(element, size);
  const Point corner = {std::min(radii.x, rect.width / 2), std::min(radii.y, rect.height / 2)};
  return Path(RoundedRect{rect, {corner, corner, corner, corner}}.WithRadiiThatFit());
}

Path EllipseOutline(const dom::Element& element, Point size, Point radii) {
  Path path;
  if (radii.x <= 0 || radii.y <= 0) return path;
  path.Arc(Translation(PointOf(element, "cx"_atom, "cy"_atom, size)) * Scale(radii.x, radii.y), 0,
           2 * std::numbers::pi);
  path.Close();
  return path;
}

std::vector<Point> PointsOf(const dom::Element& element) {
  const std::vector<float> numbers = ParseNumbers(element.GetAttribute("points"_atom));
  std::vector<Point> points;
  for (size_t i = 0; i + 1 < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
  return points;
}

// How far along "Min", "Mid" or "Max" is.
float Alignment(std::string_view text, char axis) {
  const auto has = [&](std::string_view place) {
    return text.find(base::StrCat(std::string(1, axis), place)) != std::string_view::npos;
  };
  return has("Min") ? 0 : (has("Max") ? 1 : 0.5F);
}

std::vector<Gradient::Stop> StopsOf(const dom::Element& gradient) {
  std::vector<Gradient::Stop> stops;
  for (const dom::Element& stop : dom::ChildElements(gradient)) {
    if (stop.local_name() != "stop"_atom) continue;
    Color color = css::ParseColor(stop.GetAttribute("stop-color"_atom)).value_or(css::kBlack);
    color.alpha *= std::clamp(SvgLength(stop, "stop-opacity"_atom, 1, 1), 0.0F, 1.0F);
    const float least = stops.empty() ? 0 : stops.back().offset;
    stops.push_back({std::clamp(SvgLength(stop, "offset"_atom, 1), least, 1.0F), color});
  }
  return stops;
}

}  // namespace

float SvgLength(const dom::Element& element, dom::Atom name, float whole, float absent) {
  const std::string_view text = base::Trim(element.GetAttribute(name));
  const std::vector<float> numbers = ParseNumbers(text);
  if (numbers.empty()) return absent;
  return text.ends_with('%') ? numbers.front() * whole / 100 : numbers.front();
}

Path SvgOutline(const dom::Element& element, Point size) {
  const dom::Atom name = element.local_name();
  if (name == "path"_atom) return ParsePathData(element.GetAttribute("d"_atom));
  if (name == "rect"_atom) return RectOutline(element, size);
  if (name == "ellipse"_atom) return EllipseOutline(element, size, RadiiOf(element, size));
  if (name == "polyline"_atom) return Path::Polyline(PointsOf(element));
  if (name == "polygon"_atom) return Path::Polygon(PointsOf(element));
  if (name == "circle"_atom) {
    const float radius = SvgLength(element, "r"_atom, Diagonal(size));
    return EllipseOutline(element, size, {radius, radius});
  }
  if (name != "line"_atom) return {};
  return Path::Polyline(
      {PointOf(element, "x1"_atom, "y1"_atom, size), PointOf(element, "x2"_atom, "y2"_atom, size)});
}

Matrix SvgViewBox(const dom::Element& element, const Rect& viewport, Point& inner_size) {
  inner_size = {viewport.width, viewport.height};
  const std::vector<float> box = ParseNumbers(element.GetAttribute("viewBox"_atom));
  if (box.size() != 4 || box[2] <= 0 || box[3] <= 0) return Translation(viewport.origin());
  inner_size = {box[2], box[3]};

  const std::string_view aspect = element.GetAttribute("preserveAspectRatio"_atom);
  Point scale = {viewport.width / inner_size.x, viewport.height / inner_size.y};
  if (base::Trim(aspect) != "none") {
    const auto [meet, slice] = std::minmax({scale.x, scale.y});
    scale.x = scale.y = base::Trim(aspect).ends_with("slice") ? slice : meet;
  }
  const Point spare = {(viewport.width - inner_size.x * scale.x) * Alignment(aspect, 'x'),
                       (viewport.height - inner_size.y * scale.y) * Alignment(aspect, 'Y')};
  return Translation(viewport.origin() + spare) * Scale(scale.x, scale.y) *
         Translation({-box[0], -box[1]});
}

dom::Element* SvgReference(const dom::Element& from, std::string_view text) {
  if (text.starts_with("url(")) text = base::Trim(text.substr(4, text.find(')') - 4), " '\"");
  if (!text.starts_with('#')) return nullptr;
  return from.document().GetElementById(dom::Atom::Find(text.substr(1)));
}

dom::Element* SvgHref(const dom::Element& element) {
  const auto attributes = element.attributes();
  const auto href = std::ranges::find(attributes, "href"_atom,
                                      [](const auto& each) { return each.name.local_name; });
  return href == attributes.end() ? nullptr : SvgReference(element, href->value);
}

std::optional<Gradient> SvgGradient(const dom::Element& element, const Rect& bounds,
                                    Point viewport_size) {
  const bool is_radial = element.local_name() == "radialGradient"_atom;
  if (!is_radial && element.local_name() != "linearGradient"_atom) return std::nullopt;
  Gradient gradient = {.transform = ParseTransform(element.GetAttribute("gradientTransform"_atom)),
                       .stops = StopsOf(element),
                       .is_premultiplied = false};
  // Simplified: only the stops are taken from the gradient that this one refers to.
  const dom::Element* model = gradient.stops.empty() ? SvgHref(element) : nullptr;
  if (model) gradient.stops = StopsOf(*model);
  Point size = viewport_size;
  if (element.GetAttribute("gradientUnits"_atom) != "userSpaceOnUse") {
    size = {1, 1};
    gradient.transform = UnitSquareTo(bounds) * gradient.transform;
  }
  if (is_radial) {
    gradient.kind = Gradient::Kind::kRadial;
    gradient.to = PointOf(element, "cx"_atom, "cy"_atom, size, {size.x / 2, size.y / 2});
    gradient.from = PointOf(element, "fx"_atom, "fy"_atom, size, gradient.to);
    gradient.to_radius = SvgLength(element, "r"_atom, Diagonal(size), Diagonal(size) / 2);
  } else {
    gradient.from = PointOf(element, "x1"_atom, "y1"_atom, size);
    gradient.to = PointOf(element, "x2"_atom, "y2"_atom, size, {size.x, 0});
  }
  return gradient;
}

}  // namespace paint
