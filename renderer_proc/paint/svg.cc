#include "renderer_proc/paint/svg.h"

#include <cmath>
#include <functional>

#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/surface.h"
#include "renderer_proc/paint/svg_shapes.h"
#include "renderer_proc/paint/svg_syntax.h"
#include "renderer_proc/text/font.h"

namespace paint {
namespace {

// A <use> can name its own ancestor, or double the work at each level.
constexpr int kMaxDepth = 64;
constexpr int kMaxUsedElements = 100'000;

// `fill` or `stroke`.
struct Ink {
  std::optional<Color> color;
  // A gradient.
  const dom::Element* server = nullptr;
  float opacity = 1;
};

// What an element passes on to its children.
struct Inherited {
  Matrix transform;
  Point viewport_size;
  const css::ComputedStyle* style = nullptr;
  Ink fill;
  Ink stroke;
  Stroke pen = {.miter_limit = 4};
  bool is_even_odd = false;
  // Simplified: a group's opacity is applied to each of its shapes.
  float opacity = 1;
  // How much of a text's width is before its position.
  float text_anchor = 0;
  // Inside a <use>, whose style counts and not that of the place where the shapes are defined.
  bool is_used = false;
  int depth = 0;
};

// Sets `value` to the index of the attribute's value among `names`, if it is one of them.
template <typename Value>
void ReadKeyword(const dom::Element& element, dom::Atom attribute,
                 std::initializer_list<std::string_view> names, Value& value) {
  const auto found = std::ranges::find(names, element.GetAttribute(attribute));
  if (found != names.end()) value = static_cast<Value>(found - names.begin());
}

void ReadInk(const dom::Element& element, dom::Atom attribute, dom::Atom opacity_attribute,
             const css::OptionalColor& computed, const Inherited& state, Ink& ink) {
  const std::string* text = element.FindAttribute(attribute);
  if (text) ink.server = SvgReference(element, text->starts_with("url(") ? *text : "");
  if (!state.is_used) {
    ink.color = computed ? std::optional(state.style->Resolve(*computed)) : std::nullopt;
  } else if (text) {
    ink.color = base::EqualsIgnoreCase(*text, "currentColor") ? state.style->color()
                                                              : css::ParseColor(*text);
  }
  ink.opacity = SvgLength(element, opacity_attribute, 1, ink.opacity);
}

// The properties that style does not have are read from their attributes.
void ReadPresentation(const dom::Element& element, Inherited& state) {
  const css::ComputedStyle& style = *state.style;
  ReadInk(element, "fill"_atom, "fill-opacity"_atom, style.fill(), state, state.fill);
  ReadInk(element, "stroke"_atom, "stroke-opacity"_atom, style.stroke(), state, state.stroke);
  Stroke& pen = state.pen;
  const float whole = state.viewport_size.x;
  pen.width = state.is_used ? SvgLength(element, "stroke-width"_atom, whole, pen.width)
                            : style.stroke_width().Resolve(whole);
  ReadKeyword(element, "stroke-linecap"_atom, {"butt", "round", "square"}, pen.cap);
  ReadKeyword(element, "stroke-linejoin"_atom, {"miter", "round", "bevel"}, pen.join);
  ReadKeyword(element, "fill-rule"_atom, {"nonzero", "evenodd"}, state.is_even_odd);
  pen.dash_offset = SvgLength(element, "stroke-dashoffset"_atom, whole, pen.dash_offset);
  if (const std::string* dashes = element.FindAttribute("stroke-dasharray"_atom)) {
    const std::vector<float> numbers = ParseNumbers(*dashes);
    pen.dashes.assign(numbers.begin(), numbers.end());
  }
  float halves = 2 * state.text_anchor;
  ReadKeyword(element, "text-anchor"_atom, {"start", "middle", "end"}, halves);
  state.text_anchor = halves / 2;
}

float MeanScale(const Matrix& m) {
  return static_cast<float>(std::sqrt(std::abs(m.a * m.d - m.b * m.c)));
}

class SvgWalker {
 public:
  // Gets each item, in the space of the <svg>'s box, and the element that it is for.
  using Sink = std::function<void(const dom::Element&, const css::ComputedStyle&, DisplayItem)>;

  explicit SvgWalker(Sink sink) : sink_(std::move(sink)) {}

  void Walk(const layout::Box& svg, Point origin) {
    Inherited state = {.style = svg.style.get()};
    const Rect viewport = BoxShape::Of(svg, origin).content_edge().rect;
    WalkViewport(*svg.element(), viewport, state);
  }

  // A file is treated as what a <use> names: its attributes are all the style that it has.
  void WalkFile(const dom::Element& root, const Rect& viewport) {
    outermost_use_ = &root;
    WalkViewport(root, viewport,
                 {.style = &css::InitialStyle(), .fill = {css::kBlack}, .is_used = true});
  }

 private:
  void WalkViewport(const dom::Element& element, const Rect& viewport, Inherited state) {
    state.transform = state.transform * SvgViewBox(element, viewport, state.viewport_size);
    ReadPresentation(element, state);
    for (const dom::Element& child : dom::ChildElements(element)) WalkElement(child, state);
  }

  void WalkElement(const dom::Element& element, Inherited state) {
    if (++state.depth > kMaxDepth || (state.is_used && ++used_elements_ > kMaxUsedElements)) return;
    if (element.GetAttribute("display"_atom) == "none" && state.is_used) return;
    if (!state.is_used) {
      state.style = css::StyleOf(element).get();
      if (!state.style || state.style->display() == css::Display::kNone) return;
    }
    state.opacity *=
        state.is_used ? SvgLength(element, "opacity"_atom, 1, 1) : state.style->opacity();
    const auto [width, height] = state.viewport_size;
    state.transform =
        state.transform * (!state.is_used && state.style->HasTransform()
                               ? state.style->TransformMatrix(width, height)
                               : ParseTransform(element.GetAttribute("transform"_atom)));
    ReadPresentation(element, state);

    const dom::Atom name = element.local_name();
    if (name == "g"_atom || name == "a"_atom) {
      for (const dom::Element& child : dom::ChildElements(element)) WalkElement(child, state);
    } else if (name == "svg"_atom) {
      WalkViewport(element, ViewportOf(element, state), state);
    } else if (name == "use"_atom) {
      WalkUse(element, state);
    } else if (state.style->visibility() == css::Visibility::kVisible) {
      name == "text"_atom ? AddText(element, state) : AddShape(element, state);
    }
  }

  static Rect ViewportOf(const dom::Element& element, const Inherited& state) {
    const auto [width, height] = state.viewport_size;
    return {SvgLength(element, "x"_atom, width), SvgLength(element, "y"_atom, height),
            SvgLength(element, "width"_atom, width, width),
            SvgLength(element, "height"_atom, height, height)};
  }

  void WalkUse(const dom::Element& use, Inherited state) {
    const auto attributes = use.attributes();
    const auto href = std::ranges::find(attributes, "href"_atom,
                                        [](const auto& each) { return each.name.local_name; });
    const dom::Element* target =
        href == attributes.end() ? nullptr : SvgReference(use, href->value);
    if (!target) return;
    if (!std::exchange(state.is_used, true)) outermost_use_ = &use;
    const Rect viewport = ViewportOf(use, state);
    if (target->local_name() == "symbol"_atom) return WalkViewport(*target, viewport, state);
    state.transform = state.transform * Translation(viewport.origin());
    WalkElement(*target, state);
  }

  static std::optional<Brush> BrushOf(const Ink& ink, const Rect& bounds, const Inherited& state) {
    std::optional<Brush> brush = ink.color;
    if (ink.server) {
      std::optional<Gradient> gradient = SvgGradient(*ink.server, bounds, state.viewport_size);
      if (gradient) gradient->transform = state.transform * gradient->transform;
      brush = std::move(gradient);
    }
    if (brush) Fade(*brush, std::clamp(ink.opacity * state.opacity, 0.0F, 1.0F));
    return brush;
  }

  void Emit(const dom::Element& element, const Inherited& state, DisplayItem item) {
    sink_(state.is_used ? *outermost_use_ : element, *state.style, std::move(item));
  }

  // Simplified: the pen is scaled alike in every direction.
  void AddShape(const dom::Element& element, const Inherited& state) {
    const Path outline = SvgOutline(element, state.viewport_size);
    if (outline.empty()) return;
    Path path;
    path.Add(outline, state.transform);
    if (std::optional<Brush> brush = BrushOf(state.fill, outline.Bounds(), state)) {
      Emit(element, state, DrawPath{path, std::move(*brush), std::nullopt, state.is_even_odd});
    }
    std::optional<Brush> brush = BrushOf(state.stroke, outline.Bounds(), state);
    if (!brush || state.pen.width <= 0) return;
    const bool scales = element.GetAttribute("vector-effect"_atom) != "non-scaling-stroke";
    const float scale = scales ? MeanScale(state.transform) : 1;
    Stroke pen = state.pen;
    pen.width *= scale;
    pen.dash_offset *= scale;
    for (double& dash : pen.dashes) dash *= scale;
    Emit(element, state, DrawPath{std::move(path), std::move(*brush), std::move(pen)});
  }

  // Simplified: one upright line, in the style of the <text> itself.
  void AddText(const dom::Element& element, const Inherited& state) {
    const std::string content = element.DescendantText();
    std::string line;
    for (const std::string_view word : base::SplitOnWhitespace(content)) {
      base::StrAppend(line, line.empty() ? "" : " ", word);
    }
    css::FontGroup description = state.style->font_group();
    constexpr float kLargestFont = 10'000;
    float size = description.font_size_value.px;
    if (state.is_used) size = SvgLength(element, "font-size"_atom, size, size);
    size *= MeanScale(state.transform);
    if (!(size > 0 && size < kLargestFont)) return;
    // Each size makes a font that is kept, so there must not be endless sizes.
    description.font_size_value = {std::round(size * 4) / 4, 0};
    const text::Font& font = text::Font::For(description);
    const auto run = std::make_shared<const text::GlyphRun>(font.Shape(line));

    const Rect position = ViewportOf(element, state);
    Point origin = Map(state.transform, position.origin());
    origin.x -= run->width * state.text_anchor;
    const std::string& baseline = element.GetAttribute("dominant-baseline"_atom);
    const text::FontMetrics& metrics = font.metrics();
    if (baseline == "middle") origin.y += metrics.x_height / 2;
    if (baseline == "central") origin.y += static_cast<float>(metrics.ascent - metrics.descent) / 2;
    if (std::optional<Brush> brush = BrushOf(state.fill, position, state)) {
      Emit(element, state, DrawText{run, origin, std::move(*brush)});
    }
  }

  Sink sink_;
  const dom::Element* outermost_use_ = nullptr;
  int used_elements_ = 0;
};

}  // namespace

void PaintSvg(const layout::Box& svg, Point origin, DisplayList& list) {
  SvgWalker([&list](const dom::Element&, const css::ComputedStyle&, DisplayItem item) {
    list.Add(std::move(item));
  }).Walk(svg, origin);
}

void DrawSvgFile(const dom::Element& root, const Rect& viewport, Surface& surface) {
  SvgWalker([&surface](const dom::Element&, const css::ComputedStyle&, const DisplayItem& item) {
    surface.Draw(item);
  }).WalkFile(root, viewport);
}

dom::Element* SvgShapeAt(const layout::Box& svg, Point origin, Point point) {
  const dom::Element* topmost = nullptr;
  Surface probe(Rect{point.x, point.y, 1, 1}.Snapped());
  SvgWalker([&](const dom::Element& element, const css::ComputedStyle& style, DisplayItem item) {
    if (style.pointer_events() == css::PointerEvents::kNone || !BoundsOf(item).Contains(point))
      return;
    const auto* shape = std::get_if<DrawPath>(&item);
    if (!shape || probe.Covers(*shape, point)) topmost = &element;
  }).Walk(svg, origin);
  return dom::AsElement(topmost);
}

}  // namespace paint
