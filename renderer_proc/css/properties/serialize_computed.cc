#include "renderer_proc/css/properties/serialize_computed.h"

#include <array>
#include <cmath>

#include "base/strings.h"
#include "renderer_proc/css/properties/canonical_forms.h"
#include "renderer_proc/css/properties/compute_types.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/colors.h"

namespace css {
namespace {

using base::StrCat;
using Strings = std::vector<std::string>;

std::string Degrees(double degrees) { return SerializeNumber(degrees) + "deg"; }

std::string Call(std::string_view name, const Strings& arguments) {
  return StrCat(name, "(", JoinParts(arguments, ", "), ")");
}

// One Text for each computed type.
class Writer {
 public:
  Writer(PropertyId id, const ComputedStyle& style) : id_(id), style_(style) {}

  template <KeywordEnum T>
  std::string Text(T keyword) const {
    return NameOf(keyword);
  }

  template <typename T>
  std::string Text(const std::optional<T>& value) const {
    return value ? Text(*value) : KeywordForNothing();
  }

  template <typename T>
  std::string Text(const List<T>& list) const {
    if (list.empty()) return KeywordForNothing();
    // The lists of `background` have an item for each image.
    const bool is_layered =
        id_ >= PropertyId::kBackgroundImage && id_ <= PropertyId::kBackgroundClip;
    Strings items(is_layered ? style_.background_image().size() : list.size());
    for (size_t i = 0; i < items.size(); ++i) items[i] = Text(list.Cyclic(i));
    return JoinParts(items, kIsSpaceSeparated<T> ? " " : ", ");
  }

  std::string Text(float number) const {
    if (GrammarOf(id_).find("<l") == std::string_view::npos) return SerializeNumber(number);
    return id_ == PropertyId::kLetterSpacing && number == 0 ? "normal" : SerializePixels(number);
  }
  std::string Text(double number) const {
    if (id_ != PropertyId::kAnimationIterationCount) return SerializeNumber(number) + "s";
    return std::isinf(number) ? "infinite" : SerializeNumber(number);
  }
  static std::string Text(int number) { return StrCat(number); }
  std::string Text(const std::string& name) const {
    const bool is_string = id_ == PropertyId::kWebkitLocale && name != "auto";
    return is_string ? SerializeString(name) : SerializeIdentifier(name);
  }
  static std::string Text(const ColorScheme& scheme) {
    if (scheme == ColorScheme()) return "normal";
    return JoinParts(
        {scheme.light ? "light" : "", scheme.dark ? "dark" : "", scheme.only ? "only" : ""});
  }
  static std::string Text(const Color& color) { return Serialize(color); }
  std::string Text(const StyleColor& color) const { return Serialize(style_.Resolve(color)); }
  static std::string Text(const TimingFunction& function) { return Serialize(function); }

  static std::string Text(const Length& length) {
    // In the order of Length::Kind.
    constexpr std::array kKeywords = {"",
                                      "",
                                      "",
                                      "auto",
                                      "none",
                                      "normal",
                                      "content",
                                      "min-content",
                                      "max-content",
                                      "fit-content",
                                      "stretch"};
    if (length.is_keyword()) return kKeywords[static_cast<size_t>(length.kind)];
    const Value value = CalculationOf(length);
    return Serialize(value.is_numeric() ? value : MathNode("calc", {value}));
  }
  std::string Text(const LengthPair& pair) const {
    const bool is_position = GrammarOf(id_).starts_with("<position>");
    return pair.x == pair.y && !is_position ? Text(pair.x) : Both(pair);
  }

  // ---- Text ----

  static std::string Text(const FontFamily& family) {
    return family.is_generic ? family.name : Serialize(FamilyNameValue(family.name));
  }
  static std::string Text(const FontSize& size) { return SerializePixels(size.px); }
  std::string Text(const LineHeight& height) const {
    const std::optional<float> px = height.Resolve(style_.font_size());
    return px ? SerializePixels(*px) : "normal";
  }
  std::string Text(const VerticalAlign& align) const {
    return align.shift == Length() ? Text(align.keyword) : Text(align.shift);
  }
  static std::string Text(const TextDecorationLine& line) {
    return JoinParts({line.any() ? "" : "none", line.underline ? "underline" : "",
                      line.overline ? "overline" : "", line.line_through ? "line-through" : ""});
  }

  // ---- Graphics ----

  static std::string Text(const AspectRatio& ratio) {
    const std::string numbers =
        SerializeNumber(ratio.width) + " / " + SerializeNumber(ratio.height);
    return JoinParts({ratio.is_auto ? "auto" : "", ratio == AspectRatio() ? "" : numbers});
  }
  std::string Text(const Image& image) const {
    if (image.gradient) return Text(*image.gradient);
    return image.is_none() ? "none" : Call("url", {SerializeString(image.url)});
  }
  std::string Text(const Gradient& gradient) const {
    constexpr std::array kNames = {"linear-gradient", "radial-gradient", "conic-gradient"};
    Strings arguments = {GeometryOf(gradient)};
    for (const GradientStop& stop : gradient.stops) {
      arguments.push_back(
          JoinParts({Text(stop.color), stop.position.is_auto() ? "" : Text(stop.position)}));
    }
    return StrCat(gradient.repeating ? "repeating-" : "",
                  Call(kNames[static_cast<size_t>(gradient.kind)], arguments));
  }
  static std::string Text(const BackgroundSize& size) {
    if (size.kind == BackgroundSize::Kind::kCover) return "cover";
    if (size.kind == BackgroundSize::Kind::kContain) return "contain";
    return size == BackgroundSize() ? "auto" : Both(size.size);
  }
  static std::string Text(const BackgroundRepeat& repeat) {
    Parts parts = {Value::Keyword(NameOf(repeat.x)), Value::Keyword(NameOf(repeat.y))};
    ShortenRepeat(parts);
    return Serialize(Value::FromParts(parts));
  }
  std::string Text(const Shadow& shadow) const {
    return JoinParts({Text(shadow.color), SerializePixels(shadow.x), SerializePixels(shadow.y),
                      SerializePixels(shadow.blur),
                      id_ == PropertyId::kBoxShadow ? SerializePixels(shadow.spread) : "",
                      shadow.inset ? "inset" : ""});
  }
  std::string Text(const Filter& filter) const {
    std::string argument = SerializeNumber(filter.amount);
    if (filter.kind == FilterKind::kBlur) argument += "px";
    if (filter.kind == FilterKind::kHueRotate) argument += "deg";
    if (filter.kind == FilterKind::kDropShadow) argument = Text(filter.shadow);
    return Call(Text(filter.kind), {argument});
  }
  std::string Text(const TransformList& list) const {
    if (list.empty() || id_ == PropertyId::kTransform) return SerializeTransform(list, 0, 0);
    const auto& n = list[0].numbers;
    if (id_ == PropertyId::kTranslate) {
      const LengthPair& offset = list[0].offset;
      if (n[0] != 0) return Both(offset) + " " + SerializePixels(n[0]);
      return offset.y == Length() ? Text(offset.x) : Both(offset);
    }
    const auto numbers = [&n](size_t count) {
      return JoinEach(std::span(n).first(count), " ", SerializeNumber);
    };
    if (id_ == PropertyId::kScale) return numbers(n[2] != 1 ? 3 : n[0] != n[1] ? 2 : 1);
    const std::string axis = numbers(3);
    return JoinParts({axis == "0 0 1"   ? ""
                      : axis == "1 0 0" ? "x"
                      : axis == "0 1 0" ? "y"
                                        : axis,
                      Degrees(n[3])});
  }

  // ---- Grid ----

  static std::string Text(const TrackBreadth& breadth) {
    return breadth.fr ? SerializeNumber(*breadth.fr) + "fr" : Text(breadth.length);
  }
  static std::string Text(const TrackSize& track) {
    if (track.fit_content) return Call("fit-content", {Text(track.max)});
    if (track.min == (track.max.fr ? TrackBreadth() : track.max)) return Text(track.max);
    return Call("minmax", {Text(track.min), Text(track.max)});
  }
  static std::string Text(const GridTemplate& grid) {
    if (grid.tracks.empty()) return "none";
    Strings parts;
    for (size_t i = 0; i <= grid.tracks.size(); ++i) {
      if (!grid.line_names.empty() && !grid.line_names[i].empty()) {
        parts.push_back(StrCat("[", JoinParts(grid.line_names[i]), "]"));
      }
      if (i == grid.tracks.size()) break;
      parts.push_back(Text(grid.tracks[i]));
      if (grid.auto_repeat == GridTemplate::AutoRepeat::kNone) continue;
      const char* how = grid.auto_repeat == GridTemplate::AutoRepeat::kFit ? "fit" : "fill";
      if (i == grid.auto_repeat_begin)
        parts.back() = StrCat("repeat(auto-", how, ", ", parts.back());
      if (i + 1 == grid.auto_repeat_end) parts.back() += ")";
    }
    return JoinParts(parts);
  }
  static std::string Text(const GridAreas& grid) {
    std::vector<Strings> rows(grid.rows, Strings(grid.columns, "."));
    for (const GridArea& area : grid.areas) {
      for (int row = area.row_start; row < area.row_end; ++row) {
        std::fill(rows[row].begin() + area.column_start, rows[row].begin() + area.column_end,
                  area.name);
      }
    }
    const auto quote = [](const Strings& row) { return SerializeString(JoinParts(row)); };
    return rows.empty() ? "none" : JoinEach(rows, " ", quote);
  }
  std::string Text(const GridLine& line) const {
    return JoinParts({line.is_auto() ? "auto" : "", line.is_span ? "span" : "",
                      line.number != 0 ? Text(line.number) : "", Text(line.name)});
  }
  static std::string Text(const GridAutoFlow& flow) {
    return JoinParts({flow.column ? "column" : flow.dense ? "" : "row", flow.dense ? "dense" : ""});
  }

  // ---- Generated content ----

  std::string Text(const ListStyleType& type) const {
    return type.text ? SerializeString(*type.text) : Text(type.style);
  }
  std::string Text(const ContentItem& item) const {
    using enum ContentItem::Kind;
    if (item.kind == kText) return SerializeString(item.text);
    if (item.kind == kImage) return Text(Image{item.text});
    if (item.kind == kOpenQuote) return "open-quote";
    if (item.kind == kCloseQuote) return "close-quote";
    const std::string style = item.style == CounterStyle::kDecimal ? "" : Text(item.style);
    if (item.kind == kCounter) return Call("counter", {Text(item.text), style});
    return Call("counters", {Text(item.text), SerializeString(item.separator), style});
  }
  std::string Text(const Content& content) const {
    if (content.items.empty()) return "normal";
    return JoinEach(content.items, " ", [this](const ContentItem& item) { return Text(item); });
  }
  std::string Text(const CounterChange& change) const {
    return StrCat(Text(change.name), " ", change.value);
  }

 private:
  // The grammar of a property whose value can be empty starts with the keyword for that.
  std::string KeywordForNothing() const { return std::string(GrammarOf(id_).substr(0, 4)); }

  static std::string Both(const LengthPair& pair) { return Text(pair.x) + " " + Text(pair.y); }

  static std::string DirectionOf(const Gradient& gradient) {
    if (gradient.corner_x != 0) {
      return StrCat("to ", gradient.corner_x < 0 ? "left" : "right",
                    gradient.corner_y < 0 ? " top" : " bottom");
    }
    if (gradient.angle == Gradient().angle) return {};
    if (!gradient.has_side) return Degrees(gradient.angle);
    return gradient.angle == 0 ? "to top" : gradient.angle == 90 ? "to right" : "to left";
  }

  static std::string GeometryOf(const Gradient& gradient) {
    if (gradient.kind == Gradient::Kind::kLinear) return DirectionOf(gradient);
    const std::string at =
        gradient.center == Gradient().center ? "" : "at " + Both(gradient.center);
    if (gradient.kind == Gradient::Kind::kConic) {
      return JoinParts({gradient.angle == 0 ? "" : "from " + Degrees(gradient.angle), at});
    }
    if (const auto& radii = gradient.radii) {
      return JoinParts({gradient.is_circle ? Text(radii->x) : Both(*radii), at});
    }
    return JoinParts({gradient.is_circle ? "circle" : "",
                      gradient.extent == Gradient().extent ? "" : NameOf(gradient.extent), at});
  }

  PropertyId id_;
  const ComputedStyle& style_;
};

}  // namespace

std::string SerializeComputed(PropertyId id, const ComputedStyle& style) {
  const Writer writer(id, style);
  switch (id) {
#define CSS_CASE(group, id, accessor, ...) \
  case PropertyId::id:                     \
    return writer.Text(style.accessor());
#define CSS_GROUP(Group, name, PROPERTIES) PROPERTIES(CSS_CASE, name)
    CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_CASE
    case PropertyId::kCustom:
      break;
  }
  return {};
}

std::string SerializePixels(double px) { return SerializeNumber(px) + "px"; }

std::string SerializeTransform(const TransformList& list, float width, float height) {
  if (list.empty()) return "none";
  const Matrix3d m = ToMatrix3d(list, width, height);
  const Matrix3d flat = {m[0], m[1], 0, 0, m[4], m[5], 0, 0, 0, 0, 1, 0, m[12], m[13], 0, 1};
  if (m != flat) return Call("matrix3d", {JoinEach(m, ", ", SerializeNumber)});
  return Call("matrix",
              {JoinEach(std::array{m[0], m[1], m[4], m[5], m[12], m[13]}, ", ", SerializeNumber)});
}

std::string Serialize(const TimingFunction& function) {
  for (const char* keyword : {"linear", "ease", "ease-in", "ease-out", "ease-in-out"}) {
    if (function == ComputeTimingFunction(Value::Keyword(keyword))) return keyword;
  }
  if (function.kind == TimingFunction::Kind::kSteps) {
    const StepPosition position = function.step_position;
    return Call("steps",
                {StrCat(function.steps), position == StepPosition::kEnd ? "" : NameOf(position)});
  }
  if (function.kind == TimingFunction::Kind::kLinear) {
    return Call("linear", {JoinEach(function.points, ", ", [](const TimingFunction::Point& point) {
                  return SerializeNumber(point.output) + " " + SerializeNumber(point.input * 100) +
                         "%";
                })});
  }
  const std::array numbers = {function.control1.input, function.control1.output,
                              function.control2.input, function.control2.output};
  return Call("cubic-bezier", {JoinEach(numbers, ", ", SerializeNumber)});
}

}  // namespace css
