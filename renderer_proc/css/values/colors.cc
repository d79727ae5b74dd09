#include "renderer_proc/css/values/colors.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/strings.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/math.h"

namespace css {
namespace {

using Triple = std::array<double, 3>;
using Matrix3 = std::array<Triple, 3>;

constexpr double kByte = 255;

// ---- From each space to sRGB in 0 to 1. The constants are those of CSS Color 4. ----

template <typename Function>
Triple Map(const Triple& v, Function function) {
  return {function(v[0]), function(v[1]), function(v[2])};
}
Triple Multiply(const Matrix3& m, const Triple& v) {
  const auto dot = [&v](const Triple& row) {
    return row[0] * v[0] + row[1] * v[1] + row[2] * v[2];
  };
  return {dot(m[0]), dot(m[1]), dot(m[2])};
}
double ToGamma(double c) {
  return c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
}
double ToLinear(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }

Triple FromRgb(const Triple& rgb) {
  return Map(rgb, [](double c) { return c / kByte; });
}

Triple FromHsl(const Triple& hsl) {
  const double hue = hsl[0] - 360 * std::floor(hsl[0] / 360);
  const double lightness = std::clamp(hsl[2] / 100, 0.0, 1.0);
  const double reach = std::clamp(hsl[1] / 100, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  return Map({0, 8, 4}, [&](double phase) {
    const double k = std::fmod(phase + hue / 30, 12);
    return lightness - reach * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  });
}

Triple FromHwb(const Triple& hwb) {
  const double scale = std::max(hwb[1] + hwb[2], 100.0);
  return Map(FromHsl({hwb[0], 100, 50}),
             [&](double c) { return (c * (scale - hwb[1] - hwb[2]) + hwb[1]) / scale; });
}

Triple FromOklab(const Triple& lab) {
  constexpr Matrix3 kToCones = {{{1, 0.3963377774, 0.2158037573},
                                 {1, -0.1055613458, -0.0638541728},
                                 {1, -0.0894841775, -1.2914855480}}};
  constexpr Matrix3 kToLinear = {{{4.0767416621, -3.3077115913, 0.2309699292},
                                  {-1.2684380046, 2.6097574011, -0.3413193965},
                                  {-0.0041960863, -0.7034186147, 1.7076147010}}};
  const Triple cones = Map(Multiply(kToCones, lab), [](double c) { return c * c * c; });
  return Map(Multiply(kToLinear, cones), ToGamma);
}

Triple ToOklab(const Triple& rgb) {
  constexpr Matrix3 kToCones = {{{0.4122214708, 0.5363325363, 0.0514459929},
                                 {0.2119034982, 0.6806995451, 0.1073969566},
                                 {0.0883024619, 0.2817188376, 0.6299787005}}};
  constexpr Matrix3 kToLab = {{{0.2104542553, 0.7936177850, -0.0040720468},
                               {1.9779984951, -2.4285922050, 0.4505937099},
                               {0.0259040371, 0.7827717662, -0.8086757660}}};
  const Triple cones = Multiply(kToCones, Map(rgb, ToLinear));
  return Multiply(kToLab, Map(cones, [](double c) { return std::cbrt(c); }));
}

Triple FromOklch(const Triple& lch) {
  const double hue = lch[2] * std::numbers::pi / 180;
  return FromOklab({lch[0], lch[1] * std::cos(hue), lch[1] * std::sin(hue)});
}

Color ToColor(const Triple& rgb, double alpha) {
  // The small addition keeps an exact half, such as 70% of 255, from rounding down.
  const Triple bytes =
      Map(rgb, [](double c) { return std::round(std::clamp(c, 0.0, 1.0) * kByte + 1e-9); });
  return {static_cast<uint8_t>(bytes[0]), static_cast<uint8_t>(bytes[1]),
          static_cast<uint8_t>(bytes[2]), static_cast<float>(std::clamp(alpha, 0.0, 1.0))};
}

Triple RgbOf(const Color& color) {
  return {color.red / kByte, color.green / kByte, color.blue / kByte};
}

// ---- Parsing ----

constexpr double kHue = 0;

struct ColorFunction {
  std::string_view name;
  // What 100% is for each channel, or kHue for an angle.
  Triple full;
  Triple (*to_srgb)(const Triple&);
  bool allows_commas = false;
};

constexpr auto kColorFunctions = std::to_array<ColorFunction>({
    {"rgb", {kByte, kByte, kByte}, FromRgb, true},
    {"rgba", {kByte, kByte, kByte}, FromRgb, true},
    {"hsl", {kHue, 100, 100}, FromHsl, true},
    {"hsla", {kHue, 100, 100}, FromHsl, true},
    {"hwb", {kHue, 100, 100}, FromHwb},
    {"oklab", {1, 0.4, 0.4}, FromOklab},
    {"oklch", {1, 0.4, kHue}, FromOklch},
});

struct Channel {
  double value = 0;
  bool is_percent = false;
};

std::optional<Channel> ParseChannel(const Token& token, double full, bool has_commas) {
  if (token.IsIdent("none") && !has_commas) return Channel();
  if (const auto number = ParseNumeric(token, {})) return Channel{Evaluate(*number, nullptr)};
  const auto other = ParseNumeric(token, {full == kHue ? Dimension::kAngle : Dimension::kPercent});
  if (!other) return std::nullopt;
  return Channel{Evaluate(*other, nullptr, full), full != kHue};
}

// Chromium keeps the notation of a colour outside sRGB's family.
Value KeepNotation(std::string_view name, const Triple& channels, const Color& color) {
  std::vector<Value> parts;
  for (const double channel : channels) parts.push_back(Value::Numeric(channel, Unit::kNumber));
  if (!color.is_opaque()) {
    parts.insert(parts.end(), {Value::Keyword("/"), Value::Numeric(color.alpha, Unit::kNumber)});
  }
  return {.kind = Value::Kind::kFunction,
          .color = color,
          .text = std::string(name),
          .items = {Value::FromParts(parts)}};
}

std::optional<Value> ParseColorFunction(const ColorFunction& function, TokenStream tokens) {
  const bool has_commas = tokens.SplitAtCommas().size() > 1;
  if (has_commas && !function.allows_commas) return std::nullopt;
  Triple channels{};
  size_t percentages = 0;
  for (size_t i = 0; i < channels.size(); ++i) {
    if (i > 0 && has_commas && !tokens.Take(',')) return std::nullopt;
    const std::optional<Channel> channel =
        ParseChannel(tokens.Next(), function.full[i], has_commas);
    if (!channel) return std::nullopt;
    channels[i] = channel->value;
    percentages += channel->is_percent ? 1 : 0;
  }
  // The form with commas does not mix numbers and percentages.
  const bool is_uniform = function.full[0] == kHue ? percentages == 2 : percentages % 3 == 0;
  std::optional<Channel> alpha = Channel{1};
  if (tokens.Take(has_commas ? ',' : '/')) alpha = ParseChannel(tokens.Next(), 1, has_commas);
  if (!alpha || !tokens.AtEnd() || (has_commas && !is_uniform)) return std::nullopt;
  const Color color = ToColor(function.to_srgb(channels), alpha->value);
  if (function.name.starts_with("ok")) return KeepNotation(function.name, channels, color);
  return Value{.kind = Value::Kind::kColor, .color = color};
}

std::optional<Value> ParseHexColor(std::string_view digits) {
  const size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;
  const size_t width = size <= 4 ? 1 : 2;
  std::array<uint8_t, 4> bytes = {0, 0, 0, 0xFF};
  for (size_t i = 0; i < size / width; ++i) {
    const char* start = digits.data() + i * width;
    if (std::from_chars(start, start + width, bytes[i], 16).ptr != start + width) return {};
    if (width == 1) bytes[i] *= 0x11;
  }
  return Value{.kind = Value::Kind::kColor,
               .color = {bytes[0], bytes[1], bytes[2], static_cast<float>(bytes[3] / kByte)}};
}

// ---- Mixing ----

Color Mix(const Color& from, const Color& to, double progress, bool in_oklab) {
  const double alpha = from.alpha + (to.alpha - from.alpha) * progress;
  if (alpha <= 0) return kTransparent;
  const Triple a = in_oklab ? ToOklab(RgbOf(from)) : RgbOf(from);
  const Triple b = in_oklab ? ToOklab(RgbOf(to)) : RgbOf(to);
  Triple mixed{};
  for (size_t i = 0; i < mixed.size(); ++i) {
    mixed[i] = std::lerp(a[i] * from.alpha, b[i] * to.alpha, progress) / std::min(alpha, 1.0);
  }
  return ToColor(in_oklab ? FromOklab(mixed) : mixed, alpha);
}

// Simplified: a space with a hue mixes as its rectangular relative does.
Color ComputeColorMix(std::span<const Value> arguments, const Color& current, ColorScheme scheme) {
  const bool in_oklab = arguments.size() == 2 || arguments[0].items[1].text.starts_with("ok");
  std::array<Color, 2> colors;
  std::array<std::optional<double>, 2> shares;
  for (size_t i = 0; i < colors.size(); ++i) {
    const std::span<const Value> parts = arguments.last(2)[i].SpaceItems();
    const StyleColor color = ComputeColor(parts[0], current, scheme);
    colors[i] = color.is_current ? current : color.color;
    if (parts.size() > 1) shares[i] = std::min(Evaluate(parts[1], nullptr), 1.0);
  }
  const double first = shares[0].value_or(1 - shares[1].value_or(0.5));
  const double total = first + shares[1].value_or(1 - first);
  if (total == 0) return kTransparent;
  Color mixed = Mix(colors[0], colors[1], 1 - first / total, in_oklab);
  mixed.alpha *= static_cast<float>(std::min(total, 1.0));
  return mixed;
}

}  // namespace

std::optional<Value> ParseSimpleColor(const Token& token) {
  if (token.type == Token::Type::kHash) return ParseHexColor(token.text);
  if (token.type == Token::Type::kIdent) {
    Value keyword{.text = base::ToLower(token.text)};
    const std::optional<Color> color = FindNamedColor(keyword.text);
    keyword.color = color.value_or(kTransparent);
    return color || keyword.Is("currentcolor") ? std::optional(keyword) : std::nullopt;
  }
  for (const ColorFunction& function : kColorFunctions) {
    if (token.IsFunction(function.name)) {
      return ParseColorFunction(function, TokenStream::Inside(token));
    }
  }
  return std::nullopt;
}

StyleColor ComputeColor(const Value& value, const Color& current, ColorScheme scheme) {
  if (value.Is("currentcolor")) return kCurrentColor;
  if (value.IsFunction("light-dark"))
    return ComputeColor(value.items[scheme.is_dark() ? 1 : 0], current, scheme);
  if (value.IsFunction("color-mix")) return {ComputeColorMix(value.items, current, scheme)};
  return {scheme.is_dark() ? FindDarkSystemColor(value.text).value_or(value.color) : value.color};
}

Color MixColors(const Color& from, const Color& to, double progress) {
  return Mix(from, to, progress, false);
}

std::string Serialize(const Color& color) {
  const std::string rgb = base::StrCat(+color.red, ", ", +color.green, ", ", +color.blue);
  // Alpha is printed as a byte, with the fewest digits that give that byte back.
  const double byte = std::round(color.alpha * kByte);
  if (byte == kByte) return base::StrCat("rgb(", rgb, ")");
  double alpha = std::round(byte / kByte * 100) / 100;
  if (std::round(alpha * kByte) != byte) alpha = std::round(byte / kByte * 1000) / 1000;
  return base::StrCat("rgba(", rgb, ", ", SerializeNumber(alpha), ")");
}

}  // namespace css
