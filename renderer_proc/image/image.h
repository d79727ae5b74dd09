#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace image {

// A picture that never changes, so any thread may draw it.
class Image {
 public:
  // Reads only the header. Returns null if the bytes are no picture, or too large a one.
  // Simplified: an animated GIF shows its first frame.
  static std::shared_ptr<const Image> FromBytes(std::string bytes);

  // Takes what Pixels() gives.
  static std::shared_ptr<const Image> FromPixels(int width, int height,
                                                 std::vector<uint32_t> pixels, int density = 1);

  // SVG needs a parser and a painter, which are in higher layers. They give the calling thread's
  // FromBytes this function to try.
  using Decoder = std::shared_ptr<const Image> (*)(std::string_view bytes);
  static void SetSvgDecoder(Decoder decoder);

  int width() const { return width_; }
  int height() const { return height_; }
  // How many of Pixels() there are to one of width() or height(), each way.
  int density() const { return density_; }
  // No other picture of this process has the same.
  uint64_t id() const { return id_; }

  // Rows of premultiplied 0xAARRGGBB words, decoded by the first call. Empty for a damaged file.
  std::span<const uint32_t> Pixels() const;

 private:
  Image(int width, int height);
  void Decode() const;

  int width_;
  int height_;
  int density_ = 1;
  uint64_t id_;
  mutable std::once_flag decoded_;
  mutable std::string bytes_;
  mutable std::vector<uint32_t> pixels_;
};

// One pixel as Image holds it.
constexpr uint32_t Premultiply(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
  const auto scale = [alpha](uint32_t channel) { return (channel * alpha + 127) / 255; };
  return alpha << 24 | scale(red) << 16 | scale(green) << 8 | scale(blue);
}

}  // namespace image
