#include "renderer_proc/paint/display_item.h"

#include <numbers>

#include "renderer_proc/paint/fingerprint.h"

namespace paint {
namespace {

Rect Bounds(const FillRect& fill) { return fill.shape.rect; }

Rect Bounds(const DrawPath& draw) {
  Rect bounds = draw.path.Bounds();
  if (const std::optional<Stroke>& stroke = draw.stroke) {
    const float miter = stroke->join == Stroke::Join::kMiter ? stroke->miter_limit : 0;
    bounds = bounds.Outset(stroke->width / 2 * std::max(miter, std::numbers::sqrt2_v<float>));
  }
  return draw.clip.empty() ? bounds : bounds.Intersect(draw.clip.Bounds());
}

// Asking the font for the ink of each glyph would cost more than a generous guess does.
Rect Bounds(const DrawText& draw) {
  constexpr float kAbove = 1.25F;
  constexpr float kAround = 0.5F;
  const float em = draw.run->size;
  const Rect line =
      Rect::FromEdges(-kAround * em, -kAbove * em, draw.run->width + kAround * em, kAround * em);
  return Map(draw.transform, line.Moved(draw.origin)).Outset(kBlurReach * draw.blur);
}

Rect Bounds(const DrawUnderline& underline) { return underline.line; }

Rect Bounds(const DrawShadow& shadow) {
  return shadow.is_inset ? shadow.box.rect : shadow.shape.rect.Outset(kBlurReach * shadow.blur);
}

void AddTo(Fingerprint& fingerprint, const auto& item) { fingerprint.Add(item); }

// Text that is laid out again gets a new run, which often has the same glyphs.
void AddTo(Fingerprint& fingerprint, const DrawText& draw) {
  const text::GlyphRun& run = *draw.run;
  fingerprint.Add(std::tie(draw.origin, draw.brush, draw.blur, run.size, run.bold, run.italic));
  if (!draw.transform.is_identity()) fingerprint.Add(draw.transform);
  for (const text::Glyph& glyph : run.glyphs) {
    fingerprint.Add(std::tie(glyph.face, glyph.id, glyph.x, glyph.y));
  }
}

void AddTo(Fingerprint& fingerprint, const DrawUnderline& underline) {
  AddTo(fingerprint, underline.text);
  fingerprint.Add(underline.line);
}

}  // namespace

void Fade(Brush& brush, float opacity) {
  if (auto* color = std::get_if<Color>(&brush)) color->alpha *= opacity;
  if (auto* gradient = std::get_if<Gradient>(&brush)) {
    for (Gradient::Stop& stop : gradient->stops) stop.color.alpha *= opacity;
  }
}

Rect BoundsOf(const DisplayItem& item) {
  return std::visit([](const auto& choice) { return Bounds(choice); }, item);
}

uint64_t FingerprintOf(const DisplayItem& item) {
  Fingerprint fingerprint;
  fingerprint.Add(item.index());
  std::visit([&fingerprint](const auto& choice) { AddTo(fingerprint, choice); }, item);
  return fingerprint.value();
}

}  // namespace paint
