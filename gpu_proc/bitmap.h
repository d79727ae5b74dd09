#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpu {

constexpr uint32_t kWhite = 0xffffffff;

// Rows of premultiplied 0xAARRGGBB words.
struct Bitmap {
  int width = 0;
  int height = 0;
  // Empty when the run makes no pixels.
  std::vector<uint32_t> pixels;

  static Bitmap Filled(int width, int height, uint32_t color) {
    return {width, height, std::vector<uint32_t>(static_cast<size_t>(width) * height, color)};
  }
};

// For an opaque bitmap, such as the screen.
std::string EncodePng(const Bitmap& bitmap);

}  // namespace gpu
