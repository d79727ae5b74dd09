#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/css/color.h"
#include "renderer_proc/css/keywords.h"
#include "renderer_proc/css/length.h"
#include "renderer_proc/css/shared_list.h"

// The types of computed values that are more than a keyword, a length or a colour. All are plain
// values, which any thread may hold. A bare float is in pixels unless its comment says otherwise.
namespace css {

// ---- Text ----

struct FontFamily {
  std::string name;
  // A keyword such as `serif` or `monospace`.
  bool is_generic = false;
  bool operator==(const FontFamily&) const = default;
};

struct FontSize {
  float px = 16;
  // The size as a multiple of `medium`, or 0 once an absolute length has set it. Chromium:
  // `medium` is 13px for `monospace` alone, and 16px otherwise.
  float mediums = 1;
  bool is_keyword = false;
  bool operator==(const FontSize&) const = default;
};

struct LineHeight {
  enum class Kind : uint8_t { kNormal, kNumber, kPixels };
  Kind kind = Kind::kNormal;
  float value = 0;

  // Nothing for `normal`, which the font decides.
  std::optional<float> Resolve(float font_size) const {
    if (kind == Kind::kNormal) return std::nullopt;
    return kind == Kind::kNumber ? value * font_size : value;
  }
  bool operator==(const LineHeight&) const = default;
};

struct VerticalAlign {
  VerticalAlignKeyword keyword = VerticalAlignKeyword::kBaseline;
  // With kBaseline: how far to raise the box. A percentage is of the line height.
  Length shift;
  bool operator==(const VerticalAlign&) const = default;
};

struct TextDecorationLine {
  bool underline = false;
  bool overline = false;
  bool line_through = false;
  bool any() const { return underline || overline || line_through; }
  bool operator==(const TextDecorationLine&) const = default;
};

// A decoration that some text must be drawn with, from its own element or from an ancestor.
struct AppliedTextDecoration {
  TextDecorationLine line;
  TextDecorationStyle style = TextDecorationStyle::kSolid;
  Color color;
  Length thickness;
  bool operator==(const AppliedTextDecoration&) const = default;
};

// ---- Boxes ----

struct AspectRatio {
  // The natural ratio of an image, where it has one, comes first.
  bool is_auto = true;
  float width = 0;
  float height = 0;
  bool has_ratio() const { return width > 0 && height > 0; }
  bool operator==(const AspectRatio&) const = default;
};

// ---- Backgrounds and effects ----

struct GradientStop {
  StyleColor color;
  // `auto` where the author gave none. In a conic gradient, a percentage of the turn.
  Length position = Length::Auto();
  bool operator==(const GradientStop&) const = default;
};

struct Gradient {
  enum class Kind : uint8_t { kLinear, kRadial, kConic };
  Kind kind = Kind::kLinear;
  bool repeating = false;

  // Degrees clockwise from the top: a linear gradient's direction, or a conic one's start.
  float angle = 180;
  // `to top right` is (1, -1), and its angle depends on the box. Both are 0 unless it is a corner.
  int8_t corner_x = 0;
  int8_t corner_y = 0;
  // The angle was written as `to right` or the like.
  bool has_side = false;

  // Radial. Without `radii`, `extent` gives the size.
  bool is_circle = false;
  RadialExtent extent = RadialExtent::kFarthestCorner;
  std::optional<LengthPair> radii;
  // Radial and conic.
  LengthPair center = {Length::Percent(50), Length::Percent(50)};

  std::vector<GradientStop> stops;
  bool operator==(const Gradient&) const = default;
};

struct Image {
  // Absolute.
  std::string url;
  std::optional<Gradient> gradient;
  bool is_none() const { return url.empty() && !gradient; }
  bool operator==(const Image&) const = default;
};

struct BackgroundSize {
  enum class Kind : uint8_t { kLengths, kCover, kContain };
  Kind kind = Kind::kLengths;
  LengthPair size = {Length::Auto(), Length::Auto()};
  bool operator==(const BackgroundSize&) const = default;
};

struct BackgroundRepeat {
  Repeat x = Repeat::kRepeat;
  Repeat y = Repeat::kRepeat;
  bool operator==(const BackgroundRepeat&) const = default;
};

struct Shadow {
  StyleColor color = kCurrentColor;
  float x = 0;
  float y = 0;
  float blur = 0;
  float spread = 0;
  bool inset = false;
  bool operator==(const Shadow&) const = default;
};

struct Filter {
  FilterKind kind = FilterKind::kBlur;
  // Pixels for blur(), degrees for hue-rotate(), and otherwise a factor.
  float amount = 0;
  Shadow shadow;
  bool operator==(const Filter&) const = default;
};

// SVG's `fill` and `stroke`, and the colours that can be `auto`. Empty for `none` or `auto`.
using OptionalColor = std::optional<StyleColor>;

// ---- Grid ----

struct TrackBreadth {
  // A <length-percentage>, auto, min-content or max-content, unless `fr` is set.
  Length length = Length::Auto();
  std::optional<float> fr;
  bool operator==(const TrackBreadth&) const = default;
};

// Always in the form minmax(min, max), so `1fr` is minmax(auto, 1fr).
struct TrackSize {
  TrackBreadth min;
  TrackBreadth max;
  // fit-content(max.length).
  bool fit_content = false;
  bool operator==(const TrackSize&) const = default;
};

struct GridTemplate {
  enum class AutoRepeat : uint8_t { kNone, kFill, kFit };

  // repeat(3, ...) is written out. repeat(auto-fill, ...) is there once, as the range below.
  List<TrackSize> tracks;
  // Empty, or the names of each of the tracks.size() + 1 lines.
  List<std::vector<std::string>> line_names;
  AutoRepeat auto_repeat = AutoRepeat::kNone;
  size_t auto_repeat_begin = 0;
  size_t auto_repeat_end = 0;
  bool operator==(const GridTemplate&) const = default;
};

// Lines count from 0, and an end is the line after the last track.
struct GridArea {
  std::string name;
  int row_start = 0;
  int row_end = 0;
  int column_start = 0;
  int column_end = 0;
  bool operator==(const GridArea&) const = default;
};

struct GridAreas {
  List<GridArea> areas;
  int rows = 0;
  int columns = 0;
  bool operator==(const GridAreas&) const = default;
};

struct GridLine {
  bool is_span = false;
  // As written, from 1 or from -1. 0 where there is none.
  int number = 0;
  std::string name;
  bool is_auto() const { return number == 0 && name.empty(); }
  bool operator==(const GridLine&) const = default;
};

struct GridAutoFlow {
  bool column = false;
  bool dense = false;
  bool operator==(const GridAutoFlow&) const = default;
};

// ---- Generated content ----

struct ListStyleType {
  CounterStyle style = CounterStyle::kDisc;
  // The marker, where the author gave a string.
  std::optional<std::string> text;
  bool operator==(const ListStyleType&) const = default;
};

struct ContentItem {
  enum class Kind : uint8_t { kText, kCounter, kCounters, kOpenQuote, kCloseQuote, kImage };
  Kind kind = Kind::kText;
  // The text (attr() is already looked up), the counter's name, or the image's URL.
  std::string text;
  std::string separator;
  CounterStyle style = CounterStyle::kDecimal;
  bool operator==(const ContentItem&) const = default;
};

struct Content {
  // Empty for `normal` and `none`.
  List<ContentItem> items;
  bool is_none = false;
  bool operator==(const Content&) const = default;
};

struct CounterChange {
  std::string name;
  int value = 0;
  bool operator==(const CounterChange&) const = default;
};

// ---- Animations ----

// An <easing-function>. The default is `linear`.
struct TimingFunction {
  enum class Kind : uint8_t { kLinear, kCubicBezier, kSteps };
  struct Point {
    double input = 0;
    double output = 0;
    bool operator==(const Point&) const = default;
  };

  static TimingFunction Ease() { return {Kind::kCubicBezier, {0.25, 0.1}, {0.25, 1}}; }

  Kind kind = Kind::kLinear;
  Point control1;
  Point control2;
  int steps = 1;
  StepPosition step_position = StepPosition::kEnd;
  // Of linear(...).
  List<Point> points;
  bool operator==(const TimingFunction&) const = default;
};

}  // namespace css
