#include "renderer_proc/image/image.h"

#include <atomic>
#include <climits>

#include "base/trace.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

namespace image {
namespace {

// Cairo draws nothing wider or taller.
constexpr int kMaxSide = 32767;
constexpr int64_t kMaxPixels = int64_t{64} << 20;

const stbi_uc* Data(const std::string& bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

thread_local Image::Decoder svg_decoder = nullptr;

uint64_t NextId() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

Image::Image(int width, int height) : width_(width), height_(height), id_(NextId()) {}

std::shared_ptr<const Image> Image::FromBytes(std::string bytes) {
  int width = 0;
  int height = 0;
  if (bytes.size() > INT_MAX || !stbi_info_from_memory(Data(bytes), static_cast<int>(bytes.size()),
                                                       &width, &height, nullptr)) {
    return svg_decoder ? svg_decoder(bytes) : nullptr;
  }
  // A BMP whose rows go from the top down gives a negative height.
  height = height < 0 && height >= -kMaxSide ? -height : height;
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide ||
      int64_t{width} * height > kMaxPixels) {
    return nullptr;
  }
  std::shared_ptr<Image> image(new Image(width, height));
  image->bytes_ = std::move(bytes);
  return image;
}

std::shared_ptr<const Image> Image::FromPixels(int width, int height, std::vector<uint32_t> pixels,
                                               int density) {
  std::shared_ptr<Image> image(new Image(width, height));
  image->pixels_ = std::move(pixels);
  image->density_ = density;
  return image;
}

void Image::SetSvgDecoder(Decoder decoder) { svg_decoder = decoder; }

std::span<const uint32_t> Image::Pixels() const {
  std::call_once(decoded_, [this] {
    if (!bytes_.empty()) Decode();
  });
  return pixels_;
}

void Image::Decode() const {
  const trace::Slice slice(trace::Category::kStep, "decode image");
  const std::string bytes = std::move(bytes_);
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(Data(bytes), static_cast<int>(bytes.size()), &width, &height, nullptr,
                            STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded || width != width_ || height != height_) return;
  pixels_.resize(static_cast<size_t>(width) * height);
  const stbi_uc* rgba = decoded.get();
  for (uint32_t& pixel : pixels_) {
    pixel = Premultiply(rgba[0], rgba[1], rgba[2], rgba[3]);
    rgba += STBI_rgb_alpha;
  }
}

}  // namespace image
