#include "gpu_proc/bitmap.h"

#include <png.h>
#include <zlib.h>

#include <bit>

namespace gpu {

// A filmstrip needs speed, and a screen of text and flat colours packs well with no filter.
std::string EncodePng(const Bitmap& bitmap) {
  static_assert(std::endian::native == std::endian::little);
  constexpr int kBitsPerChannel = 8;
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level(png, Z_BEST_SPEED);
  png_set_IHDR(png, info, bitmap.width, bitmap.height, kBitsPerChannel, PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
  png_write_info(png, info);
  png_set_filler(png, 0, PNG_FILLER_AFTER);
  png_set_bgr(png);
  for (size_t start = 0; start < bitmap.pixels.size(); start += bitmap.width) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(&bitmap.pixels[start]));
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace gpu
