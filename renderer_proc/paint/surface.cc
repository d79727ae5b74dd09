#include "renderer_proc/paint/surface.h"

#include <cairo.h>

#include <cmath>

#include "renderer_proc/paint/brush.h"
#include "renderer_proc/paint/filters.h"

namespace paint {
namespace {

constexpr std::array<std::pair<std::string_view, cairo_operator_t>, 27> kBlends = {{
    {"source-over", CAIRO_OPERATOR_OVER},
    {"source-in", CAIRO_OPERATOR_IN},
    {"source-out", CAIRO_OPERATOR_OUT},
    {"source-atop", CAIRO_OPERATOR_ATOP},
    {"destination-over", CAIRO_OPERATOR_DEST_OVER},
    {"destination-in", CAIRO_OPERATOR_DEST_IN},
    {"destination-out", CAIRO_OPERATOR_DEST_OUT},
    {"destination-atop", CAIRO_OPERATOR_DEST_ATOP},
    {"lighter", CAIRO_OPERATOR_ADD},
    {"copy", CAIRO_OPERATOR_SOURCE},
    {"clear", CAIRO_OPERATOR_CLEAR},
    {"xor", CAIRO_OPERATOR_XOR},
    {"multiply", CAIRO_OPERATOR_MULTIPLY},
    {"screen", CAIRO_OPERATOR_SCREEN},
    {"overlay", CAIRO_OPERATOR_OVERLAY},
    {"darken", CAIRO_OPERATOR_DARKEN},
    {"lighten", CAIRO_OPERATOR_LIGHTEN},
    {"color-dodge", CAIRO_OPERATOR_COLOR_DODGE},
    {"color-burn", CAIRO_OPERATOR_COLOR_BURN},
    {"hard-light", CAIRO_OPERATOR_HARD_LIGHT},
    {"soft-light", CAIRO_OPERATOR_SOFT_LIGHT},
    {"difference", CAIRO_OPERATOR_DIFFERENCE},
    {"exclusion", CAIRO_OPERATOR_EXCLUSION},
    {"hue", CAIRO_OPERATOR_HSL_HUE},
    {"saturation", CAIRO_OPERATOR_HSL_SATURATION},
    {"color", CAIRO_OPERATOR_HSL_COLOR},
    {"luminosity", CAIRO_OPERATOR_HSL_LUMINOSITY},
}};

// Cairo's coordinates have 24 bits before the point, and its scan converter needs some to spare.
constexpr float kFarthest = 1 << 21;

// For underlines: the most that is left out on each side of a glyph, the most pixels that are
// searched for glyphs, and the faintest pixel that counts as part of one.
constexpr float kWidestGap = 13;
constexpr float kLargestStrip = 1 << 16;
constexpr uint32_t kInked = 0x60000000;

}  // namespace

std::optional<Surface::Blend> Surface::FindBlend(std::string_view name) {
  for (const auto& [blend_name, blend] : kBlends) {
    if (blend_name == name) return static_cast<Blend>(blend);
  }
  return std::nullopt;
}

Surface::Surface(const Rect& area)
    : area_(area), pixels_(static_cast<size_t>(area.width) * static_cast<size_t>(area.height)) {
  const CairoSurface target =
      WrapPixels(pixels_, static_cast<int>(area.width), static_cast<int>(area.height));
  context_ = cairo_create(target.get());
  SetTransform({});
}

Surface::~Surface() { cairo_destroy(context_); }

std::string Surface::EncodePng() const {
  std::string png;
  const auto append = [](void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(bytes, bytes + size);
    return CAIRO_STATUS_SUCCESS;
  };
  cairo_surface_write_to_png_stream(cairo_get_target(context_), append, &png);
  return png;
}

void Surface::Save() {
  cairo_save(context_);
  saved_transforms_.push_back(transform_);
}

void Surface::Restore() {
  cairo_restore(context_);
  SetTransform(saved_transforms_.back());
  saved_transforms_.pop_back();
}

void Surface::SetTransform(const Matrix& transform) {
  transform_ = transform;
  can_draw_ = IsUsable(transform);
  if (!can_draw_) return;
  const cairo_matrix_t matrix = ToCairo(Translation(Point() - area_.origin()) * transform);
  cairo_set_matrix(context_, &matrix);
}

// Points are put in place here, in pixels, so that one far away can be kept within Cairo's range.
void Surface::SetPath(const Path& path, bool is_even_odd) {
  const Matrix to_pixels = Translation(Point() - area_.origin()) * transform_;
  auto next = [&to_pixels, point = path.points().begin()]() mutable {
    const auto [x, y] = Map(to_pixels, *point++);
    return Point{std::clamp(x, -kFarthest, kFarthest), std::clamp(y, -kFarthest, kFarthest)};
  };
  cairo_new_path(context_);
  cairo_identity_matrix(context_);
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::kClose) {
      cairo_close_path(context_);
    } else if (verb == Path::Verb::kCurve) {
      const std::array points = {next(), next(), next()};
      cairo_curve_to(context_, points[0].x, points[0].y, points[1].x, points[1].y, points[2].x,
                     points[2].y);
    } else {
      const Point point = next();
      (verb == Path::Verb::kMove ? cairo_move_to : cairo_line_to)(context_, point.x, point.y);
    }
  }
  SetTransform(transform_);
  cairo_set_fill_rule(context_, is_even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

void Surface::SetStroke(const Stroke& stroke) {
  static_assert(static_cast<int>(Stroke::Cap::kSquare) == CAIRO_LINE_CAP_SQUARE);
  static_assert(static_cast<int>(Stroke::Join::kBevel) == CAIRO_LINE_JOIN_BEVEL);
  cairo_set_line_width(context_, stroke.width);
  cairo_set_line_cap(context_, static_cast<cairo_line_cap_t>(stroke.cap));
  cairo_set_line_join(context_, static_cast<cairo_line_join_t>(stroke.join));
  cairo_set_miter_limit(context_, stroke.miter_limit);
  // Finer dashes could not be seen, and there would be no end of them.
  constexpr double kShortestDash = 0.05;
  const bool is_dashed =
      std::ranges::none_of(stroke.dashes, [](double dash) { return !(dash >= 0); }) &&
      std::ranges::any_of(stroke.dashes, [scale = LargestScale(transform_)](double dash) {
        return dash * scale >= kShortestDash;
      });
  cairo_set_dash(context_, stroke.dashes.data(),
                 is_dashed ? static_cast<int>(stroke.dashes.size()) : 0, stroke.dash_offset);
}

void Surface::ClipTo(const Path& path, bool is_even_odd) {
  SetPath(path, is_even_odd);
  cairo_clip(context_);
}

void Surface::SetBlend(Blend blend) {
  cairo_set_operator(context_, static_cast<cairo_operator_t>(blend));
}

void Surface::Draw(const DisplayItem& item) {
  if (can_draw_) std::visit([this](const auto& choice) { DrawItem(choice); }, item);
}

void Surface::DrawItem(const FillRect& fill) {
  SetSource(context_, fill.color);
  if (fill.shape.is_rounded()) {
    SetPath(Path(fill.shape), false);
  } else {
    const Rect rect = fill.shape.rect.Intersect(MapBack(transform_, area_.Outset(1)));
    cairo_rectangle(context_, rect.x, rect.y, rect.width, rect.height);
  }
  cairo_fill(context_);
}

void Surface::DrawItem(const DrawPath& draw) {
  if (!draw.clip.empty()) {
    Save();
    ClipTo(draw.clip, true);
  }
  SetSource(context_, draw.brush);
  SetPath(draw.path, draw.is_even_odd);
  if (draw.stroke) SetStroke(*draw.stroke);
  (draw.stroke ? cairo_stroke : cairo_fill)(context_);
  if (!draw.clip.empty()) Restore();
}

void Surface::DrawItem(const DrawText& draw) {
  if (draw.blur > 0) {
    return DrawBlurred(BoundsOf(draw), draw.blur, std::get<Color>(draw.brush), [&](Surface& shape) {
      shape.Draw(DrawText{draw.run, draw.origin, css::kBlack});
    });
  }
  SetSource(context_, draw.brush);
  if (draw.transform.is_identity()) {
    return text::Draw(context_, *draw.run, draw.origin.x, draw.origin.y);
  }
  Save();
  SetTransform(transform_ * draw.transform);
  if (can_draw_) text::Draw(context_, *draw.run, draw.origin.x, draw.origin.y);
  Restore();
}

// The glyphs are drawn on a strip as high as the line, to see which columns they cross.
void Surface::DrawItem(const DrawUnderline& underline) {
  const Rect& line = underline.line;
  const int margin = static_cast<int>(std::min(line.height, kWidestGap));
  const Rect seen = line.Intersect(MapBack(transform_, area_).Outset(kWidestGap)).RoundedOut();
  if (seen.empty() || seen.width * seen.height > kLargestStrip) {
    return DrawItem(FillRect{{line}, std::get<Color>(underline.text.brush)});
  }
  Surface strip(seen);
  strip.Draw(DrawText{underline.text.run, underline.text.origin, css::kBlack});
  const int width = static_cast<int>(seen.width);
  std::vector<bool> is_gap(width);
  for (size_t i = 0; i < strip.pixels_.size(); ++i) {
    if (strip.pixels_[i] < kInked) continue;
    const int x = static_cast<int>(i % width);
    std::fill(is_gap.begin() + std::max(x - margin, 0),
              is_gap.begin() + std::min(x + margin + 1, width), true);
  }
  SetSource(context_, underline.text.brush);
  for (auto from = is_gap.begin(); from != is_gap.end();) {
    const auto to = std::find(from, is_gap.end(), true);
    cairo_rectangle(context_, seen.x + static_cast<double>(from - is_gap.begin()), line.y,
                    static_cast<double>(to - from), line.height);
    from = std::find(to, is_gap.end(), false);
  }
  cairo_fill(context_);
}

void Surface::StrokeText(const DrawText& text, const Stroke& stroke) {
  if (!can_draw_) return;
  SetSource(context_, text.brush);
  SetStroke(stroke);
  text::AppendPath(context_, *text.run, text.origin.x, text.origin.y);
  cairo_stroke(context_);
}

void Surface::DrawItem(const DrawShadow& shadow) {
  const Rect bounds = BoundsOf(shadow);
  const auto outside = [&](const RoundedRect& shape) {
    Path path(shape);
    path.Add(RoundedRect{bounds.Unite(shape.rect).Outset(kBlurReach * shadow.blur + 1)});
    return path;
  };
  const auto draw_shape = [&](Surface& surface, Color color) {
    surface.Draw(DrawPath{.path = shadow.is_inset ? outside(shadow.shape) : Path(shadow.shape),
                          .brush = color,
                          .is_even_odd = true});
  };
  // Most tiles of a large box are out of its shadow's reach.
  const RoundedRect unshaded =
      shadow.is_inset ? shadow.shape.Outset(-kBlurReach * shadow.blur) : shadow.box;
  if (unshaded.Contains(MapBack(transform_, area_))) return;
  Save();
  ClipTo(shadow.is_inset ? Path(shadow.box) : outside(shadow.box), true);
  if (shadow.blur > 0) {
    DrawBlurred(bounds.Outset(shadow.is_inset ? kBlurReach * shadow.blur : 0), shadow.blur,
                shadow.color, [&](Surface& surface) { draw_shape(surface, css::kBlack); });
  } else {
    draw_shape(*this, shadow.color);
  }
  Restore();
}

void Surface::DrawBlurred(const Rect& bounds, float blur, Color color,
                          absl::FunctionRef<void(Surface&)> draw) {
  const float deviation = LimitBlur(blur * LargestScale(transform_));
  const Rect area =
      area_.Outset(kBlurReach * deviation).Intersect(Map(transform_, bounds)).RoundedOut();
  if (area.empty()) return;
  Surface shape(area);
  shape.SetTransform(transform_);
  draw(shape);
  BlurAlpha(shape, deviation);
  CompositeShape(shape, color);
}

void Surface::Composite(const Surface& source, float opacity, Point offset) {
  const Point corner = source.area_.origin() - area_.origin() + offset;
  cairo_save(context_);
  cairo_identity_matrix(context_);
  cairo_set_source_surface(context_, cairo_get_target(source.context_), corner.x, corner.y);
  cairo_paint_with_alpha(context_, opacity);
  cairo_restore(context_);
}

void Surface::CompositeShape(const Surface& source, Color color, Point offset) {
  const Point corner = source.area_.origin() - area_.origin() + offset;
  cairo_save(context_);
  cairo_identity_matrix(context_);
  SetSource(context_, color);
  cairo_mask_surface(context_, cairo_get_target(source.context_), corner.x, corner.y);
  cairo_restore(context_);
}

Rect Surface::InkOf(const text::GlyphRun& run) {
  double left = 0, top = 0, right = 0, bottom = 0;
  text::AppendPath(context_, run, 0, 0);
  cairo_path_extents(context_, &left, &top, &right, &bottom);
  cairo_new_path(context_);
  return Rect::FromEdges(static_cast<float>(left), static_cast<float>(top),
                         static_cast<float>(right), static_cast<float>(bottom));
}

bool Surface::Covers(const DrawPath& draw, Point pixel) {
  if (!can_draw_) return false;
  SetPath(draw.path, draw.is_even_odd);
  if (draw.stroke) SetStroke(*draw.stroke);
  double x = pixel.x - area_.x;
  double y = pixel.y - area_.y;
  cairo_device_to_user(context_, &x, &y);
  const bool covers = (draw.stroke ? cairo_in_stroke : cairo_in_fill)(context_, x, y);
  cairo_new_path(context_);
  return covers;
}

}  // namespace paint
