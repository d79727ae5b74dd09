#include "renderer_proc/image/image.h"

#include <array>
#include <atomic>

#include "base/trace.h"
#include "renderer_proc/image/formats.h"

namespace image {
namespace {

// Once decoded files have this many pixels in all, further ones are decoded coarsely.
constexpr int64_t kMaxDecodedPixels = 2 * kMaxPixels;
constexpr int kMaxShrink = 256;

std::atomic<int64_t> decoded_pixels = 0;
thread_local Image::Decoder svg_decoder = nullptr;

uint64_t NextId() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

// The mean of a block of the stored picture.
uint32_t Average(const uint8_t* rgba, const Header& header, int left, int top, int side) {
  constexpr size_t kChannels = 4;
  const int columns = std::min(side, header.width - left);
  const int rows = std::min(side, header.height - top);
  std::array<uint32_t, kChannels> sum = {};
  for (int row = top; row < top + rows; ++row) {
    const uint8_t* pixel = &rgba[kChannels * (static_cast<size_t>(row) * header.width + left)];
    if (side == 1) return Premultiply(pixel[0], pixel[1], pixel[2], pixel[3]);
    for (int column = 0; column < columns; ++column, pixel += kChannels) {
      for (size_t i = 0; i < 3; ++i) sum[i] += pixel[i] * pixel[3];
      sum[3] += pixel[3];
    }
  }
  if (sum[3] == 0) return 0;
  return Premultiply(sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], sum[3] / (rows * columns));
}

// The picture upright, with one pixel for each `shrink` times `shrink` of the file's.
Bitmap Decode(std::string_view file, int shrink) {
  const trace::Slice slice(trace::Category::kStep, "decode image");
  const Header header = *ReadHeader(file);
  const Rgba rgba = DecodeRgba(file, header);
  if (!rgba) return {};
  const int columns = (header.width + shrink - 1) / shrink;
  const int rows = (header.height + shrink - 1) / shrink;
  Bitmap bitmap = {header.is_transposed ? rows : columns, header.is_transposed ? columns : rows,
                   std::vector<uint32_t>(static_cast<size_t>(columns) * rows)};
  for (int row = 0; row < rows; ++row) {
    const size_t y = header.reverses_stored_y ? rows - 1 - row : row;
    for (int column = 0; column < columns; ++column) {
      const size_t x = header.reverses_stored_x ? columns - 1 - column : column;
      bitmap.pixels[header.is_transposed ? x * rows + y : y * columns + x] =
          Average(rgba.get(), header, column * shrink, row * shrink, shrink);
    }
  }
  return bitmap;
}

}  // namespace

Image::Image(int width, int height) : width_(width), height_(height), id_(NextId()) {}

Image::~Image() {
  if (bytes_.empty()) return;
  for (const auto& [shrink, bitmap] : bitmaps_) decoded_pixels -= std::ssize(bitmap.pixels);
}

std::shared_ptr<const Image> Image::FromBytes(std::string bytes) {
  const std::optional<Header> header = ReadHeader(bytes);
  if (!header) return svg_decoder ? svg_decoder(bytes) : nullptr;
  const auto [shorter, longer] = std::minmax(header->width, header->height);
  if (shorter < 1 || longer > kMaxSide || int64_t{shorter} * longer > kMaxPixels) return nullptr;
  std::shared_ptr<Image> image(new Image(header->width, header->height));
  if (header->is_transposed) std::swap(image->width_, image->height_);
  image->bytes_ = std::move(bytes);
  return image;
}

std::shared_ptr<const Image> Image::FromBitmap(int width, int height, Bitmap bitmap) {
  std::shared_ptr<Image> image(new Image(width, height));
  image->bitmaps_[1] = std::move(bitmap);
  return image;
}

void Image::SetSvgDecoder(Decoder decoder) { svg_decoder = decoder; }

const Bitmap& Image::Pixels(double scale) const {
  if (bytes_.empty()) return bitmaps_.begin()->second;
  int shrink = 1;
  while (shrink < kMaxShrink && 2 * shrink * scale <= 1) shrink *= 2;

  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = bitmaps_.try_emplace(shrink);
  if (!is_new) return entry->second;
  while (shrink < kMaxShrink &&
         decoded_pixels + int64_t{width_} * height_ / shrink / shrink > kMaxDecodedPixels) {
    shrink *= 2;
  }
  entry->second = Decode(bytes_, shrink);
  decoded_pixels += std::ssize(entry->second.pixels);
  return entry->second;
}

}  // namespace image
