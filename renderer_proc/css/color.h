#pragma once

#include <cstdint>

namespace css {

// sRGB, not premultiplied.
struct Color {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
  float alpha = 0;

  bool is_transparent() const { return alpha <= 0; }
  bool is_opaque() const { return alpha >= 1; }
  bool operator==(const Color&) const = default;
};

// The schemes that a page supports. The user prefers the light one.
struct ColorScheme {
  bool light = false;
  bool dark = false;
  bool only = false;

  bool is_dark() const { return dark && !light; }
  bool operator==(const ColorScheme&) const = default;
};

constexpr Color kTransparent;
constexpr Color kBlack{0, 0, 0, 1};
constexpr Color kWhite{255, 255, 255, 1};

// A computed <color>. `currentcolor` stays a keyword, so that a child that inherits it uses its own
// `color`. ComputedStyle::Resolve gives the Color.
struct StyleColor {
  Color color;
  bool is_current = false;
  bool operator==(const StyleColor&) const = default;
};

constexpr StyleColor kCurrentColor{.is_current = true};

}  // namespace css
