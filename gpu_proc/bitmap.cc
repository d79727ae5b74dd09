#include "gpu_proc/bitmap.h"

#include <png.h>

#include <bit>

#include "base/check.h"

namespace gpu {

std::string EncodePng(const Bitmap& bitmap) {
  png_image image = {
      .version = PNG_IMAGE_VERSION,
      .width = static_cast<png_uint_32>(bitmap.width),
      .height = static_cast<png_uint_32>(bitmap.height),
      .format = std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
      .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  const bool written =
      png_image_write_to_memory(&image, png.data(), &size, 0, bitmap.pixels.data(), 0, nullptr);
  base::Check(written, "a bitmap can be encoded");
  png.resize(size);
  return png;
}

}  // namespace gpu
