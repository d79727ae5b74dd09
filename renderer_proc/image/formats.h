#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

// PNG, JPEG, GIF, BMP and WebP files.
namespace image {

struct Header {
  // As stored.
  int width = 0;
  int height = 0;
  // Exif: how a camera that was held sideways says so. The picture that is meant is the stored one
  // with rows and columns exchanged or not, and then read backwards along either axis.
  bool is_transposed = false;
  bool reverses_stored_x = false;
  bool reverses_stored_y = false;
};

std::optional<Header> ReadHeader(std::string_view file);

// Rows of red, green, blue and alpha bytes, as stored. Null for a damaged file.
using Rgba = std::unique_ptr<uint8_t, void (*)(void*)>;
Rgba DecodeRgba(std::string_view file, const Header& header);

}  // namespace image
