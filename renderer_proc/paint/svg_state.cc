#include "renderer_proc/paint/svg_state.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/paint/svg_shapes.h"
#include "renderer_proc/paint/svg_syntax.h"

namespace paint {
namespace {

// A <use> can name its own ancestor.
constexpr int kMaxDepth = 64;

// Sets `value` to the index of the attribute's value among `names`, if it is one of them.
template <typename Value>
void ReadKeyword(const dom::Element& element, dom::Atom attribute,
                 std::initializer_list<std::string_view> names, Value& value) {
  const auto found = std::ranges::find(names, element.GetAttribute(attribute));
  if (found != names.end()) value = static_cast<Value>(found - names.begin());
}

void ReadAttributes(const dom::Element& element, SvgState& state) {
  const auto read_ink = [&](dom::Atom name, dom::Atom opacity, SvgState::Ink& ink) {
    if (const std::string* text = element.FindAttribute(name)) {
      ink.color = base::EqualsIgnoreCase(*text, "currentColor") ? state.style->color()
                                                                : css::ParseColor(*text);
    }
    ink.opacity = SvgLength(element, opacity, 1, ink.opacity);
  };
  read_ink("fill"_atom, "fill-opacity"_atom, state.fill);
  read_ink("stroke"_atom, "stroke-opacity"_atom, state.stroke);
  Stroke& pen = state.pen;
  const float whole = state.viewport_size.x;
  pen.width = SvgLength(element, "stroke-width"_atom, whole, pen.width);
  ReadKeyword(element, "stroke-linecap"_atom, {"butt", "round", "square"}, pen.cap);
  ReadKeyword(element, "stroke-linejoin"_atom, {"miter", "round", "bevel"}, pen.join);
  pen.dash_offset = SvgLength(element, "stroke-dashoffset"_atom, whole, pen.dash_offset);
  if (const std::string* dashes = element.FindAttribute("stroke-dasharray"_atom)) {
    const std::vector<float> numbers = ParseNumbers(*dashes);
    pen.dashes.assign(numbers.begin(), numbers.end());
  }
  ReadKeyword(element, "fill-rule"_atom, {"nonzero", "evenodd"}, state.fill_rule);
  ReadKeyword(element, "text-anchor"_atom, {"start", "middle", "end"}, state.text_anchor);
  ReadKeyword(element, "dominant-baseline"_atom,
              {"auto", "alphabetic", "middle", "central", "hanging"}, state.baseline);
  state.font_size = SvgLength(element, "font-size"_atom, state.font_size, state.font_size);
}

void ReadStyle(const css::ComputedStyle& style, SvgState& state) {
  const auto resolve = [&style](const css::OptionalColor& color) {
    return color ? std::optional(style.Resolve(*color)) : std::nullopt;
  };
  state.fill = {resolve(style.fill()), state.fill.server, style.fill_opacity()};
  state.stroke = {resolve(style.stroke()), state.stroke.server, style.stroke_opacity()};
  Stroke& pen = state.pen;
  const float whole = state.viewport_size.x;
  pen.width = style.stroke_width().Resolve(whole);
  // The keywords are in the same order.
  pen.cap = static_cast<Stroke::Cap>(style.stroke_linecap());
  pen.join = static_cast<Stroke::Join>(style.stroke_linejoin());
  pen.dash_offset = style.stroke_dashoffset().Resolve(whole);
  pen.dashes.clear();
  for (const css::Length& dash : style.stroke_dasharray())
    pen.dashes.push_back(dash.Resolve(whole));
  state.fill_rule = style.fill_rule();
  state.text_anchor = style.text_anchor();
  state.baseline = style.dominant_baseline();
  state.font_size = style.font_size();
}

// Simplified: a group's `fill-box` is its viewport.
Matrix OwnTransform(const dom::Element& element, const SvgState& state) {
  if (state.is_used || !state.style->HasTransform()) {
    return ParseTransform(element.GetAttribute("transform"_atom));
  }
  Rect box = {0, 0, state.viewport_size.x, state.viewport_size.y};
  if (state.style->transform_box() == css::TransformBox::kFillBox) {
    if (const Path outline = SvgOutline(element, box.size()); !outline.empty())
      box = outline.Bounds();
  }
  return Translation(box.origin()) * state.style->TransformMatrix(box.width, box.height) *
         Translation(Point() - box.origin());
}

void ReadClip(const dom::Element& element, SvgState& state) {
  const dom::Element* source = SvgReference(element, element.GetAttribute("clip-path"_atom));
  if (!source) return;
  state.clip = {};
  for (const dom::Element& shape : dom::ChildElements(*source)) {
    state.clip.Add(SvgOutline(shape, state.viewport_size),
                   state.transform * ParseTransform(shape.GetAttribute("transform"_atom)));
  }
}

}  // namespace

bool SvgState::Enter(const dom::Element& element) {
  if (++depth > kMaxDepth) return false;
  if (is_used) {
    if (element.GetAttribute("display"_atom) == "none") return false;
  } else {
    style = css::StyleOf(element).get();
    if (!style || style->display() == css::Display::kNone) return false;
  }
  opacity *= is_used ? SvgLength(element, "opacity"_atom, 1, 1) : style->opacity();
  transform = transform * OwnTransform(element, *this);
  ReadClip(element, *this);
  ReadPresentation(element);
  return true;
}

void SvgState::ReadPresentation(const dom::Element& element) {
  for (const auto& [name, ink] : {std::pair("fill"_atom, &fill), {"stroke"_atom, &stroke}}) {
    const std::string* text = element.FindAttribute(name);
    if (text) ink->server = SvgReference(element, text->starts_with("url(") ? *text : "");
  }
  is_used ? ReadAttributes(element, *this) : ReadStyle(*style, *this);
}

std::optional<Brush> SvgState::BrushOf(const Ink& ink, const Rect& bounds) const {
  if (style->visibility() != css::Visibility::kVisible) return std::nullopt;
  std::optional<Brush> brush = ink.color;
  if (ink.server) {
    std::optional<Gradient> gradient = SvgGradient(*ink.server, bounds, viewport_size);
    if (gradient) gradient->transform = transform * gradient->transform;
    brush = std::move(gradient);
  }
  if (brush) Fade(*brush, std::clamp(ink.opacity * opacity, 0.0F, 1.0F));
  return brush;
}

float SvgState::Scale() const {
  const Matrix& m = transform;
  return static_cast<float>(std::sqrt(std::abs(m.a * m.d - m.b * m.c)));
}

}  // namespace paint
