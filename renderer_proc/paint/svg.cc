#include "renderer_proc/paint/svg.h"

#include <functional>

#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/surface.h"
#include "renderer_proc/paint/svg_shapes.h"
#include "renderer_proc/paint/svg_text.h"

namespace paint {
namespace {

// A <use> can double the work at each level.
constexpr int kMaxUsedElements = 100'000;

class SvgWalker {
 public:
  // Gets each item, in the space of the <svg>'s box, and the element that it is for.
  using Sink = std::function<void(const dom::Element&, const css::ComputedStyle&, DisplayItem)>;

  explicit SvgWalker(Sink sink) : sink_(std::move(sink)) {}

  void Walk(const layout::Box& svg, Point origin) {
    SvgState state = {.style = svg.style.get()};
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
  void WalkViewport(const dom::Element& element, const Rect& viewport, SvgState state) {
    state.transform = state.transform * SvgViewBox(element, viewport, state.viewport_size);
    state.ReadPresentation(element);
    for (const dom::Element& child : dom::ChildElements(element)) WalkElement(child, state);
  }

  void WalkElement(const dom::Element& element, SvgState state) {
    if ((state.is_used && ++used_elements_ > kMaxUsedElements) || !state.Enter(element)) return;
    const dom::Atom name = element.local_name();
    if (name == "g"_atom || name == "a"_atom) {
      for (const dom::Element& child : dom::ChildElements(element)) WalkElement(child, state);
    } else if (name == "svg"_atom) {
      WalkViewport(element, ViewportOf(element, state), state);
    } else if (name == "use"_atom) {
      WalkUse(element, state);
    } else if (name == "text"_atom) {
      for (DrawText& text : SvgText(element, state)) Emit(element, state, std::move(text));
    } else {
      AddShape(element, state);
    }
  }

  static Rect ViewportOf(const dom::Element& element, const SvgState& state) {
    const auto [width, height] = state.viewport_size;
    return {SvgLength(element, "x"_atom, width), SvgLength(element, "y"_atom, height),
            SvgLength(element, "width"_atom, width, width),
            SvgLength(element, "height"_atom, height, height)};
  }

  void WalkUse(const dom::Element& use, SvgState state) {
    const dom::Element* target = SvgHref(use);
    if (!target) return;
    if (!std::exchange(state.is_used, true)) outermost_use_ = &use;
    const Rect viewport = ViewportOf(use, state);
    if (target->local_name() == "symbol"_atom) return WalkViewport(*target, viewport, state);
    state.transform = state.transform * Translation(viewport.origin());
    WalkElement(*target, state);
  }

  void Emit(const dom::Element& element, const SvgState& state, DisplayItem item) {
    sink_(state.is_used ? *outermost_use_ : element, *state.style, std::move(item));
  }

  // Simplified: the pen is scaled alike in every direction.
  void AddShape(const dom::Element& element, const SvgState& state) {
    const Path outline = SvgOutline(element, state.viewport_size);
    if (outline.empty()) return;
    Path path;
    path.Add(outline, state.transform);
    if (std::optional<Brush> brush = state.BrushOf(state.fill, outline.Bounds())) {
      Emit(element, state,
           DrawPath{path, std::move(*brush), std::nullopt,
                    state.fill_rule == css::FillRule::kEvenodd, state.clip});
    }
    std::optional<Brush> brush = state.BrushOf(state.stroke, outline.Bounds());
    if (!brush || state.pen.width <= 0) return;
    const bool scales = element.GetAttribute("vector-effect"_atom) != "non-scaling-stroke";
    const float scale = scales ? state.Scale() : 1;
    Stroke pen = state.pen;
    pen.width *= scale;
    pen.dash_offset *= scale;
    for (double& dash : pen.dashes) dash *= scale;
    Emit(element, state,
         DrawPath{std::move(path), std::move(*brush), std::move(pen), false, state.clip});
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
