#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace image {

// The most pixels of a picture or a canvas, which then takes 256 MiB. Cairo sets the longest side.
constexpr int64_t kMaxPixels = int64_t{1} << 26;
constexpr int kMaxSide = 32767;

struct Bitmap {
  bool empty() const { return pixels.empty(); }

  int width = 0;
  int height = 0;
  // Rows of premultiplied 0xAARRGGBB words.
  std::vector<uint32_t> pixels;
};

// A picture that never changes, so any thread may draw it.
class Image {
 public:
  // Reads only the header. Returns null if the bytes are no picture, or too large a one.
  // Simplified: an animated GIF shows its first frame.
  static std::shared_ptr<const Image> FromBytes(std::string bytes);

  // The bitmap may be finer than the size that the picture has on a page.
  static std::shared_ptr<const Image> FromBitmap(int width, int height, Bitmap bitmap);

  // SVG needs a parser and a painter, which are in higher layers. They give the calling thread's
  // FromBytes this function to try.
  using Decoder = std::shared_ptr<const Image> (*)(std::string_view bytes);
  static void SetSvgDecoder(Decoder decoder);

  ~Image();

  int width() const { return width_; }
  int height() const { return height_; }
  // No other picture of this process has the same.
  uint64_t id() const { return id_; }

  // The whole picture, with enough pixels to be drawn at `scale` times its size. So a photograph
  // that is shown small stays small in memory. Empty for a damaged file.
  const Bitmap& Pixels(double scale = 1) const;

 private:
  Image(int width, int height);

  int width_;
  int height_;
  uint64_t id_;
  // The file, if it came from one.
  std::string bytes_;
  mutable std::mutex mutex_;
  // By how many of the file's pixels, each way, go into one.
  mutable std::map<int, Bitmap> bitmaps_;
};

// One pixel as Bitmap holds it.
constexpr uint32_t Premultiply(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
  const auto scale = [alpha](uint32_t channel) { return (channel * alpha + 127) / 255; };
  return alpha << 24 | scale(red) << 16 | scale(green) << 8 | scale(blue);
}

}  // namespace image
