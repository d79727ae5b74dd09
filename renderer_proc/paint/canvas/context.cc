#include "renderer_proc/paint/canvas/context.h"

#include "absl/strings/ascii.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/html/image_element.h"
#include "renderer_proc/paint/canvas/canvas_path.h"
#include "renderer_proc/paint/canvas/image_data.h"
#include "renderer_proc/text/font.h"

namespace paint::canvas {
namespace {

// Simplified: further calls of clip() with no restore() are ignored.
constexpr int kMaxClips = 1024;

// A negative size goes left or up. Empty if a number is not finite.
Rect RectOf(float x, float y, float width, float height) {
  if (!AreFinite(x, y, width, height)) return {};
  return {std::min(x, x + width), std::min(y, y + height), std::abs(width), std::abs(height)};
}

bool IsEvenOdd(std::span<const script::Value> rule) {
  constexpr std::array<std::string_view, 2> kRules = {"nonzero", "evenodd"};
  return !rule.empty() && !rule.front().is_undefined() &&
         script::ParseEnum(rule.front().As<std::string>(), kRules, "CanvasFillRule") == 1;
}

// How far the alphabetic baseline is below the line that `textBaseline` names.
float BaselineOffset(std::string_view baseline, const text::Font& font) {
  const auto ascent = static_cast<float>(font.metrics().ascent);
  const auto descent = static_cast<float>(font.metrics().descent);
  // Simplified: this much of the em square is above the baseline, as it nearly is in most fonts.
  const float top = font.size() * 0.76F;
  constexpr float kHanging = 0.8F;
  if (baseline == "top") return top;
  if (baseline == "middle") return top - font.size() / 2;
  if (baseline == "bottom") return top - font.size();
  if (baseline == "hanging") return ascent * kHanging;
  return baseline == "ideographic" ? -descent : 0;
}

// How much of a text's width is left of its position.
float ShareBefore(std::string_view align) {
  return align == "center" ? 0.5F : (align == "right" || align == "end" ? 1 : 0);
}

text::GlyphRun ShapeLine(const text::Font& font, std::string text) {
  std::ranges::replace_if(text, absl::ascii_isspace, ' ');
  return font.Shape(text);
}

bool IsFromOtherOrigin(const html::ImageElement& image) {
  const std::optional<net::Url> url = net::Url::Parse(image.current_url());
  return url && url->scheme() != "data" && url->origin() != image.document().url().origin();
}

}  // namespace

std::shared_ptr<const image::Image> PictureOf(const dom::Element& element) {
  const auto* canvas = script::Cast<html::CanvasElement>(&element);
  Context* context = canvas ? script::Cast<Context>(canvas->context()) : nullptr;
  return context ? context->bitmap().Snapshot() : nullptr;
}

Context& Context::Of(html::CanvasElement& element) {
  if (!element.context()) {
    element.set_context(script::New<Context>(element));
    element.context()->Reset();
  }
  return *script::Cast<Context>(element.context());
}

Context::Context(html::CanvasElement& element) : element_(element), bitmap_(element) {}

void Context::Trace(script::Tracer& tracer) const { tracer.Visit(element_, state_, saved_); }

void Context::Reset() {
  bitmap_.Reset();
  SetOwnedBytes(bitmap_.size_in_bytes());
  state_ = {};
  saved_.clear();
  path_ = {};
}

void Context::Restore() {
  if (saved_.empty()) return;
  state_ = std::move(saved_.back());
  saved_.pop_back();
}

void Context::Transform(const Matrix& m) {
  if (AreFinite(m.a, m.b, m.c, m.d, m.e, m.f)) state_.transform = state_.transform * m;
}

void Context::ClearRect(float x, float y, float width, float height) {
  const Compositing erase = {state_.transform, state_.clip, 1, *Surface::FindBlend("clear")};
  bitmap_.Draw(paint::FillRect{{RectOf(x, y, width, height)}, css::kBlack}, erase);
}

void Context::FillRect(float x, float y, float width, float height) {
  const RoundedRect shape = {RectOf(x, y, width, height)};
  if (shape.rect.empty()) return;
  Brush brush = state_.fill.ToBrush();
  const Color* color = std::get_if<Color>(&brush);
  if (color) return bitmap_.Draw(paint::FillRect{shape, *color}, state_);
  bitmap_.Draw(DrawPath{Path(shape), std::move(brush)}, state_);
}

void Context::StrokeRect(float x, float y, float width, float height) {
  if (!AreFinite(x, y, width, height)) return;
  const Path outline(RoundedRect{{x, y, width, height}});
  bitmap_.Draw(DrawPath{outline, state_.stroke.ToBrush(), state_.pen}, state_);
}

PathBuilder Context::BuildPath() { return {path_, state_.transform}; }

Context::ChosenPath Context::ChoosePath(const Arguments& arguments) const {
  if (const Path2D* given = arguments.empty() ? nullptr : script::Cast<Path2D>(arguments.front())) {
    return {given->path(), std::span(arguments).subspan(1)};
  }
  ChosenPath chosen = {.rest = arguments};
  if (const std::optional<Matrix> inverse = state_.transform.Inverse()) {
    chosen.path.Add(path_, *inverse);
  }
  return chosen;
}

void Context::Fill(const Arguments& arguments) {
  auto [path, rest] = ChoosePath(arguments);
  const bool is_even_odd = IsEvenOdd(rest);
  bitmap_.Draw(DrawPath{std::move(path), state_.fill.ToBrush(), std::nullopt, is_even_odd}, state_);
}

void Context::StrokePath(const Arguments& arguments) {
  bitmap_.Draw(DrawPath{ChoosePath(arguments).path, state_.stroke.ToBrush(), state_.pen}, state_);
}

void Context::Clip(const Arguments& arguments) {
  const auto [path, rest] = ChoosePath(arguments);
  Compositing::Clip clip = {.is_even_odd = IsEvenOdd(rest), .outer = state_.clip};
  clip.depth = clip.outer ? clip.outer->depth + 1 : 0;
  clip.path.Add(path, state_.transform);
  if (clip.depth < kMaxClips) state_.clip = std::make_shared<Compositing::Clip>(std::move(clip));
}

bool Context::Covers(const Arguments& arguments, bool by_stroke) {
  auto [path, rest] = ChoosePath(arguments);
  if (rest.size() < 2) throw script::TypeError("2 arguments required, but fewer present.");
  const Point point = {rest[0].As<float>(), rest[1].As<float>()};
  const DrawPath shape = {.path = std::move(path),
                          .stroke = by_stroke ? std::optional(state_.pen) : std::nullopt,
                          .is_even_odd = !by_stroke && IsEvenOdd(rest.subspan(2))};
  Surface probe(Rect{0, 0, 1, 1});
  probe.SetTransform(state_.transform);
  return AreFinite(point.x, point.y) && probe.Covers(shape, point);
}

const css::FontGroup& Context::Font() {
  if (!state_.font)
    state_.font = css::ParseFont(state_.font_text, css::InitialStyle().font_group());
  return *state_.font;
}

// Simplified: `font` reads back as it was written.
void Context::SetFont(const std::string& text) {
  const css::StylePtr& style = css::StyleOf(element_);
  std::optional<css::FontGroup> font =
      css::ParseFont(text, (style ? *style : css::InitialStyle()).font_group());
  if (!font) return;
  state_.font = std::move(font);
  state_.font_text = text;
}

void Context::DrawString(const std::string& text, float x, float y, std::optional<float> max_width,
                         bool by_stroke) {
  if (!AreFinite(x, y) || (max_width && !(*max_width > 0))) return;
  const text::Font& font = text::Font::For(Font());
  const auto run = std::make_shared<const text::GlyphRun>(ShapeLine(font, text));
  const Point origin = {x - run->width * ShareBefore(state_.text_align),
                        y + BaselineOffset(state_.text_baseline, font)};

  Compositing how = state_;
  if (max_width && *max_width < run->width) {
    how.transform = how.transform * Translation({x, 0}) * Scale(*max_width / run->width, 1) *
                    Translation({-x, 0});
  }
  bitmap_.Draw(DrawText{run, origin, (by_stroke ? state_.stroke : state_.fill).ToBrush()}, how,
               by_stroke ? &state_.pen : nullptr);
}

script::Value Context::MeasureText(const std::string& text) {
  const text::Font& font = text::Font::For(Font());
  const float offset = BaselineOffset(state_.text_baseline, font);
  const script::Value metrics = script::Value::NewObject();
  const text::GlyphRun run = ShapeLine(font, text);
  const Rect ink = Surface(Rect{0, 0, 1, 1})
                       .InkOf(run)
                       .RoundedOut()
                       .Moved({-run.width * ShareBefore(state_.text_align), offset});
  metrics.Set("width", run.width);
  metrics.Set("actualBoundingBoxLeft", 0 - ink.x);
  metrics.Set("actualBoundingBoxRight", ink.right());
  metrics.Set("actualBoundingBoxAscent", 0 - ink.y);
  metrics.Set("actualBoundingBoxDescent", ink.bottom());
  metrics.Set("fontBoundingBoxAscent", static_cast<float>(font.metrics().ascent) - offset);
  metrics.Set("fontBoundingBoxDescent", static_cast<float>(font.metrics().descent) + offset);
  return metrics;
}

std::shared_ptr<const image::Image> Context::UseImage(const script::Value& source) {
  if (auto* canvas = script::Cast<html::CanvasElement>(source)) {
    is_origin_clean_ &= Of(*canvas).is_origin_clean_;
    return PictureOf(*canvas);
  }
  const auto* image = script::Cast<html::ImageElement>(source);
  if (!image) {
    throw script::TypeError(
        "The provided value is not of type '(HTMLCanvasElement or HTMLImageElement)'.");
  }
  if (image->status() == html::ImageElement::Status::kBroken) {
    throw script::DomException("InvalidStateError",
                               "The HTMLImageElement provided is in the 'broken' state.");
  }
  is_origin_clean_ &= !image->image() || !IsFromOtherOrigin(*image);
  return image->image();
}

// drawImage(image, x, y), (image, destination) or (image, source, destination).
void Context::DrawImage(const script::Value& source, const script::Rest<float>& numbers) {
  const size_t count = numbers.size();
  if (count != 2 && count != 4 && count < 8) throw script::TypeError("Overload resolution failed.");
  const std::shared_ptr<const image::Image> image = UseImage(source);
  if (!image) return;
  const auto rect_at = [&numbers](size_t i) {
    return RectOf(numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]);
  };
  const Rect whole = AreaOf(*image);
  const Rect from = count >= 8 ? rect_at(0) : whole;
  const Rect to = count == 2 ? RectOf(numbers[0], numbers[1], whole.width, whole.height)
                             : rect_at(count == 4 ? 0 : 4);
  if (from.Intersect(whole).empty() || to.empty()) return;
  const Matrix place = MapBetween(from, to);
  bitmap_.Draw(DrawPath{Path(RoundedRect{Map(place, from.Intersect(whole))}),
                        Picture{image, place, Picture::Extend::kEdge, state_.smooths_images}},
               state_);
}

// Simplified: `repeat-x` and `repeat-y` repeat both ways.
CanvasPattern* Context::CreatePattern(const script::Value& source,
                                      const script::Nullable<std::string>& repeat) {
  std::shared_ptr<const image::Image> image = UseImage(source);
  if (!image) return nullptr;
  const bool repeats = repeat.value_or("") != "no-repeat";
  return &script::New<CanvasPattern>(Picture{
      std::move(image), {}, repeats ? Picture::Extend::kRepeat : Picture::Extend::kNothing});
}

void Context::CheckOriginClean(const char* message) const {
  if (!is_origin_clean_) throw script::DomException("SecurityError", message);
}

ImageData& Context::GetImageData(int x, int y, int width, int height) {
  CheckOriginClean("The canvas has been tainted by cross-origin data.");
  ImageData& data = ImageData::Create(width, height);
  const auto start = [](int from, int size) {
    return static_cast<int>(std::max<int64_t>(int64_t{from} + std::min(size, 0), INT_MIN));
  };
  data.CopyFrom(bitmap_.ForReading(), start(x, width), start(y, height));
  return data;
}

void Context::PutImageData(ImageData& data, int x, int y, const script::Rest<int>& dirty) {
  const auto at = [&dirty](size_t i) { return static_cast<float>(dirty[i]); };
  data.CopyTo(bitmap_.ForWriting(), x, y,
              dirty.size() < 4 ? Rect::Everything() : RectOf(at(0), at(1), at(2), at(3)));
}

std::string Context::ToPng() {
  CheckOriginClean("Tainted canvases may not be exported.");
  const Surface& surface = bitmap_.ForReading();
  return surface.area().empty() ? "" : surface.EncodePng();
}

}  // namespace paint::canvas
