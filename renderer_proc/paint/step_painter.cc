#include "renderer_proc/paint/step_painter.h"

#include <limits>

#include "base/strings.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/html/image_element.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/paint/borders.h"
#include "renderer_proc/paint/broken_image.h"
#include "renderer_proc/paint/canvas/context.h"
#include "renderer_proc/paint/controls.h"
#include "renderer_proc/paint/fragments.h"
#include "renderer_proc/paint/plugin_box.h"
#include "renderer_proc/paint/svg.h"

namespace paint {
namespace {

using layout::Box;
using layout::BoxKind;
using layout::Role;
using Kind = PaintStep::Kind;

constexpr Color kBackdrop = {0, 0, 0, 0.1F};

// CSS Images, `object-fit` and `object-position`.
Rect FitObject(const css::ComputedStyle& style, const Rect& box, const image::Image& image) {
  const Point natural = AreaOf(image).size();
  const auto [contain, cover] = std::minmax({box.width / natural.x, box.height / natural.y});
  float scale = 1;
  switch (style.object_fit()) {
    case css::ObjectFit::kFill:
      return box;
    case css::ObjectFit::kContain:
      scale = contain;
      break;
    case css::ObjectFit::kCover:
      scale = cover;
      break;
    case css::ObjectFit::kScaleDown:
      scale = std::min(contain, 1.0F);
      break;
    case css::ObjectFit::kNone:
      break;
  }
  const Point size = {natural.x * scale, natural.y * scale};
  return Rect{box.x + style.object_position().x.Resolve(box.width - size.x),
              box.y + style.object_position().y.Resolve(box.height - size.y), size.x, size.y}
      .Snapped();
}

class StepPainter {
 public:
  StepPainter(ImageFinder find_image, size_t steps) : find_image_(find_image) {
    list().Reserve(steps);
  }

  void Paint(const PaintStep& step) {
    step_ = &step;
    list().set_placement(step.placement);
    if (step.kind == Kind::kCanvas) return PaintCanvas(*step.box);
    if (step.subject().style->visibility() != css::Visibility::kVisible) return;
    switch (step.kind) {
      case Kind::kBackdrop:
        return list().Fill(Rect::Everything(), kBackdrop);
      case Kind::kDecorations:
        return PaintBox(*step.box);
      case Kind::kCollapsedBorders:
        return PaintCollapsedBorders(*step.box, step.origin, list());
      case Kind::kContent:
        return PaintContent(*step.box);
      case Kind::kFragment:
        return PaintFragment(*step.fragment);
      case Kind::kOutline:
        return PaintOutline(*step.subject().style, Shape().border_edge, list());
      case Kind::kCaret:
        return PaintCaret(*step.box, step.origin, list());
      case Kind::kCanvas:
        return;
    }
  }

  Painting Finish() { return std::move(painting_); }

 private:
  DisplayList& list() { return painting_.list; }

  BoxShape Shape() const {
    return step_->fragment ? BoxShape::Of(*step_->fragment, step_->origin)
                           : BoxShape::Of(*step_->box, step_->origin);
  }

  void NoteContent(const Rect& rect, float most_area) {
    painting_.content.push_back({step_->box->element(), rect, step_->placement, most_area});
  }
  void NoteImage(const Rect& rect, const image::Image& image) {
    NoteContent(rect, AreaOf(image).width * AreaOf(image).height);
  }

  // CSS Backgrounds: the canvas takes the root's background, or the body's if the root has none.
  void PaintCanvas(const Box& viewport) {
    const layout::LayoutTree& layout = layout::LayoutTree::Current();
    const dom::Document& document = layout.document();
    const Box* root =
        document.document_element() ? layout.BoxOf(*document.document_element()) : nullptr;
    if (!root || !root->has_rect()) return;
    const Box* body = document.body() ? layout.BoxOf(*document.body()) : nullptr;
    canvas_box_ = body && !HasBackground(*root->style) ? body : root;

    if (root->style->color_scheme().is_dark())
      list().Fill(Rect::Everything(), *css::FindDarkSystemColor("canvas"));
    const Rect screen = ToFloat(viewport.border_box());
    const auto [min, max] = layout::ScrollRangeOf(viewport);
    const Rect page = screen.Moved(ToFloat(min)).Unite(screen.Moved(ToFloat(max)));
    const Point root_origin = step_->origin + ToFloat(layout::OriginOf(root->rect));
    PaintCanvasBackground(*canvas_box_->style, BoxShape::Of(*root, root_origin),
                          page.Moved(step_->origin), screen, find_image_, list());
  }

  void PaintBackgroundOf(const Box& box, const BoxShape& shape) {
    if (&box == canvas_box_) return;
    const auto find_and_note = [&](const std::string& url) {
      std::shared_ptr<const image::Image> image = find_image_(url);
      if (image) NoteImage(shape.border_edge.rect, *image);
      return image;
    };
    PaintBackground(*box.style, shape, find_and_note, list());
  }

  void PaintBox(const Box& box) {
    const css::ComputedStyle& style = *box.style;
    const bool is_in_row = box.parent->kind == BoxKind::kTableRow && !box.is_out_of_flow;
    const bool is_track = box.kind == BoxKind::kTableRow || box.kind == BoxKind::kTableSection;
    // Most boxes draw nothing.
    if (box.role == Role::kNone && !is_in_row && box.border == layout::Edges() &&
        style.box_shadow().empty() && !HasBackground(style)) {
      return;
    }
    const BoxShape shape = Shape();
    PaintBoxShadows(style, shape, /*inset=*/false, list());
    if (is_track || PaintNativeControl(box, shape.border_edge.rect, list())) return;
    if (is_in_row) PaintRowBackgrounds(box, shape.border_edge);
    PaintBackgroundOf(box, shape);
    PaintBoxShadows(style, shape, /*inset=*/true, list());
    if (!box.collapses_borders) PaintBorder(style, shape, list(), LegendRect(box));
  }

  // The backgrounds of a row and its section show behind the cells, and not between them.
  void PaintRowBackgrounds(const Box& cell, const RoundedRect& edge) {
    const Box& row = *cell.parent;
    if (row.parent->kind == BoxKind::kTableSection) PaintBackgroundOf(*row.parent, {edge});
    PaintBackgroundOf(row, {edge});
  }

  Rect LegendRect(const Box& box) const {
    if (box.role != Role::kFieldset) return {};
    const auto legend = std::ranges::find(box.children, Role::kLegend, &Box::role);
    return legend == box.children.end() ? Rect() : Snap((*legend)->rect, step_->origin);
  }

  void PaintFragment(const layout::Fragment& fragment) {
    if (fragment.kind == layout::Fragment::Kind::kBullet) return PaintBullet(*step_, list());
    if (fragment.kind == layout::Fragment::Kind::kText) {
      if (!base::Trim(layout::TextOf(*step_->box, fragment)).empty()) {
        NoteContent(Snap(fragment.rect, step_->origin), std::numeric_limits<float>::infinity());
      }
      return PaintText(*step_, list());
    }
    const css::ComputedStyle& style = *fragment.box->style;
    const BoxShape shape = Shape();
    PaintBoxShadows(style, shape, /*inset=*/false, list());
    PaintBackgroundOf(*fragment.box, shape);
    PaintBoxShadows(style, shape, /*inset=*/true, list());
    PaintBorder(style, shape, list());
  }

  void PaintContent(const Box& box) {
    if (box.role == Role::kImage) return PaintImage(box);
    // This only holds the place. Its colour is never seen.
    if (PluginOf(box)) return list().Fill(Shape().content_edge().rect, css::kBlack);
    if (box.role == Role::kCanvas) {
      const std::shared_ptr<const image::Image> picture = canvas::PictureOf(*box.element());
      if (picture) NoteContent(PaintPicture(box, picture), 0);
    } else if (box.role == Role::kSvg) {
      const size_t before = list().size();
      PaintSvg(box, step_->origin, list());
      if (list().size() > before) NoteContent(Shape().content_edge().rect, 0);
    } else {
      PaintControlContent(box, step_->origin, list());
    }
  }

  void PaintImage(const Box& box) {
    const auto* element = script::Cast<html::ImageElement>(box.node);
    if (!element) return;
    if (element->image()) {
      NoteImage(PaintPicture(box, element->image()), *element->image());
    } else if (element->status() == html::ImageElement::Status::kBroken) {
      PaintBrokenImage(box, Shape().content_edge().rect, list());
    }
  }

  // Returns the rectangle that it covers.
  Rect PaintPicture(const Box& box, const std::shared_ptr<const image::Image>& image) {
    const RoundedRect edge = Shape().content_edge();
    const Rect placed = FitObject(*box.style, edge.rect, *image);
    const Rect shown = placed.Intersect(edge.rect);
    if (shown.empty()) return {};
    list().Add(
        DrawPath{.path = Path(RoundedRect{shown}),
                 .brush = Picture{image, MapBetween(AreaOf(*image), placed), Picture::Extend::kEdge,
                                  box.style->image_rendering() == css::ImageRendering::kAuto},
                 .clip = edge.is_rounded() ? Path(edge) : Path()});
    return shown;
  }

  ImageFinder find_image_;
  Painting painting_;
  const PaintStep* step_ = nullptr;
  // Its background is the canvas's, so it paints none itself.
  const Box* canvas_box_ = nullptr;
};

}  // namespace

Painting PaintSteps(const std::vector<PaintStep>& steps, ImageFinder find_image) {
  StepPainter painter(find_image, steps.size());
  for (const PaintStep& step : steps) painter.Paint(step);
  return painter.Finish();
}

}  // namespace paint
