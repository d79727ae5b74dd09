#include "renderer_proc/image/formats.h"

#include <webp/decode.h>

#include <climits>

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

using namespace std::string_view_literals;

const uint8_t* Data(std::string_view file) { return reinterpret_cast<const uint8_t*>(file.data()); }

// Bytes past the end count as zero.
size_t ReadNumber(std::string_view bytes, size_t at, size_t size, bool is_big_endian = true) {
  size_t number = 0;
  for (size_t i = 0; i < size; ++i) {
    const size_t place = at + (is_big_endian ? i : size - 1 - i);
    number = number << CHAR_BIT | (place < bytes.size() ? Data(bytes)[place] : 0);
  }
  return number;
}

// A JPEG file starts with segments: 0xff, a kind, and a length that counts itself.
std::string_view FindExif(std::string_view file) {
  constexpr std::string_view kSignature = "Exif\0\0"sv;
  constexpr size_t kHeadSize = 4;
  if (!file.starts_with("\xff\xd8")) return {};
  for (size_t at = 2; at + kHeadSize < file.size() && file[at] == '\xff';
       at += 2 + ReadNumber(file, at + 2, 2)) {
    const std::string_view content = file.substr(at + kHeadSize);
    if (content.starts_with(kSignature)) return content.substr(kSignature.size());
  }
  return {};
}

// From 1 to 8. Exif is a TIFF header and a directory of entries: a tag, a type, a count, a value.
size_t FindOrientation(std::string_view exif) {
  constexpr size_t kOrientationTag = 0x112;
  constexpr size_t kEntrySize = 12;
  constexpr size_t kValueOffset = 8;
  const auto read = [exif](size_t at, size_t size) {
    return ReadNumber(exif, at, size, exif.starts_with("MM"));
  };
  const size_t directory = read(4, 4);
  for (size_t i = 0; i < read(directory, 2); ++i) {
    const size_t entry = directory + 2 + i * kEntrySize;
    if (read(entry, 2) == kOrientationTag) return read(entry + kValueOffset, 2);
  }
  return 1;
}

}  // namespace

std::optional<Header> ReadHeader(std::string_view file) {
  Header header;
  if (WebPGetInfo(Data(file), file.size(), &header.width, &header.height)) return header;
  if (file.size() > INT_MAX || !stbi_info_from_memory(Data(file), static_cast<int>(file.size()),
                                                      &header.width, &header.height, nullptr)) {
    return std::nullopt;
  }
  // A BMP whose rows go from the top down gives a negative height.
  if (header.height < 0 && header.height != INT_MIN) header.height = -header.height;
  const size_t turn = FindOrientation(FindExif(file));
  header.is_transposed = turn >= 5 && turn <= 8;
  header.reverses_stored_x = turn == 2 || turn == 3 || turn == 7 || turn == 8;
  header.reverses_stored_y = turn == 3 || turn == 4 || turn == 6 || turn == 7;
  return header;
}

Rgba DecodeRgba(std::string_view file, const Header& header) {
  int width = 0;
  int height = 0;
  Rgba rgba(WebPDecodeRGBA(Data(file), file.size(), &width, &height), WebPFree);
  if (!rgba) {
    rgba = {stbi_load_from_memory(Data(file), static_cast<int>(file.size()), &width, &height,
                                  nullptr, STBI_rgb_alpha),
            stbi_image_free};
  }
  if (width != header.width || height != header.height) rgba.reset();
  return rgba;
}

}  // namespace image
