#include "renderer_proc/paint/canvas/bitmap.h"

#include "base/strings.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/paint/filters.h"
#include "renderer_proc/paint/page_painter.h"

namespace paint::canvas {
namespace {

// Chromium: a canvas that is too large stays blank.
bool IsTooLarge(const html::CanvasElement& element) {
  return std::max(element.width(), element.height()) > image::kMaxSide ||
         int64_t{element.width()} * element.height() > image::kMaxPixels;
}

Rect AreaOf(const html::CanvasElement& element) {
  if (IsTooLarge(element)) return {};
  return {0, 0, static_cast<float>(element.width()), static_cast<float>(element.height())};
}

bool HasShadow(const Compositing& how) {
  return !how.shadow_color.is_transparent() &&
         (how.shadow_blur > 0 || how.shadow_x != 0 || how.shadow_y != 0);
}

// Returns false for a picture, which has no colours to fade.
bool FadeItem(DisplayItem& item, float alpha) {
  if (auto* fill = std::get_if<FillRect>(&item)) {
    fill->color.alpha *= alpha;
    return true;
  }
  auto* text = std::get_if<DrawText>(&item);
  Brush& brush = text ? text->brush : std::get<DrawPath>(item).brush;
  Fade(brush, alpha);
  return !std::holds_alternative<Picture>(brush);
}

}  // namespace

void Bitmap::Reset() {
  if (!surface_) return;
  ForWriting();
  surface_.reset();
}

size_t Bitmap::size_in_bytes() const {
  const Rect area = AreaOf(element_);
  return sizeof(uint32_t) * static_cast<size_t>(area.width) * static_cast<size_t>(area.height);
}

Surface& Bitmap::ForReading() {
  if (surface_) return *surface_;
  if (IsTooLarge(element_)) {
    element_.window().Warn(base::StrCat("A canvas of ", element_.width(), " x ", element_.height(),
                                        " stays blank: it may have ", image::kMaxPixels,
                                        " pixels, and ", image::kMaxSide, " on a side."));
  }
  return surface_.emplace(AreaOf(element_));
}

Surface& Bitmap::ForWriting() {
  snapshot_ = nullptr;
  if (element_.layout_box() && !std::exchange(is_waiting_for_paint_, true)) {
    element_.window().Get<PagePainter>().Invalidate();
  }
  return ForReading();
}

std::shared_ptr<const image::Image> Bitmap::Snapshot() {
  is_waiting_for_paint_ = false;
  Surface& surface = ForReading();
  if (!snapshot_ && !surface.area().empty()) {
    const auto [width, height] = std::pair(element_.width(), element_.height());
    snapshot_ = image::Image::FromBitmap(
        width, height, {width, height, {surface.pixels().begin(), surface.pixels().end()}});
  }
  return snapshot_;
}

void Bitmap::Draw(DisplayItem item, const Compositing& how, const Stroke* outline) {
  Surface& surface = ForWriting();
  surface.Save();
  surface.SetTransform({});
  for (const Compositing::Clip* clip = how.clip.get(); clip; clip = clip->outer.get()) {
    surface.ClipTo(clip->path, clip->is_even_odd);
  }
  surface.SetBlend(how.blend);

  const auto draw = [&](Surface& target) {
    target.SetTransform(how.transform);
    outline ? target.StrokeText(std::get<DrawText>(item), *outline) : target.Draw(item);
  };
  const float alpha_left = FadeItem(item, how.alpha) ? 1 : how.alpha;
  if (alpha_left == 1 && !HasShadow(how)) {
    draw(surface);
  } else {
    const Rect bounds = BoundsOf(item).Outset(outline ? outline->width : 0);
    DrawThroughLayer(Map(how.transform, bounds), alpha_left, how, draw);
  }
  surface.Restore();
}

void Bitmap::DrawThroughLayer(const Rect& bounds, float alpha, const Compositing& how,
                              absl::FunctionRef<void(Surface&)> draw) {
  if (HasShadow(how)) {
    const Point offset = {how.shadow_x, how.shadow_y};
    const float deviation = LimitBlur(how.shadow_blur / 2);
    const Rect casting =
        surface_->area().Moved(Point() - offset).Intersect(bounds.Outset(kBlurReach * deviation));
    Surface shape(casting.empty() ? Rect() : casting.Outset(kBlurReach * deviation).RoundedOut());
    draw(shape);
    BlurAlpha(shape, deviation);
    Color color = how.shadow_color;
    color.alpha *= alpha;
    surface_->CompositeShape(shape, color, offset);
  }
  const Rect area = surface_->area().Intersect(bounds);
  if (area.empty()) return;
  Surface layer(area.RoundedOut());
  draw(layer);
  surface_->Composite(layer, alpha);
}

}  // namespace paint::canvas
