#include "renderer_proc/paint/canvas/image_data.h"

#include <cstdlib>

#include "renderer_proc/paint/surface.h"
#include "script/bindings.h"

namespace paint::canvas {
namespace {

constexpr int64_t kBytesPerPixel = 4;

void CheckNotZero(int size, const char* side) {
  if (size != 0) return;
  throw script::DomException("IndexSizeError", std::string("The source ") + side + " is 0.");
}

// new ImageData(width, height), or new ImageData(data, width, height?).
ImageData& Construct(const script::Value& first, int second, std::optional<int> third) {
  if (!script::IsArrayBufferView(first)) return ImageData::Create(first.As<int>(), second);
  const auto bytes = static_cast<int64_t>(script::BytesOf(first).size());
  const int64_t row = kBytesPerPixel * second;
  if (row <= 0 || bytes == 0 || bytes % row != 0 || bytes / kBytesPerPixel > image::kMaxPixels ||
      third.value_or(bytes / row) != bytes / row) {
    throw script::DomException("IndexSizeError",
                               "The input data length is not equal to (4 * width * height).");
  }
  return script::New<ImageData>(second, static_cast<int>(bytes / row), first);
}

}  // namespace

const script::Interface<ImageData> ImageData::kInterface(
    "ImageData", nullptr, [](script::Members& members) {
      members.Constructor(&Construct);
      members.Attribute("width", &ImageData::width);
      members.Attribute("height", &ImageData::height);
      members.Field("data", &ImageData::data_);
      members.Serializable([](ImageData& self) {
        const std::span<uint8_t> bytes = script::BytesOf(self.data_);
        return [width = self.width(), height = self.height(),
                copy = std::string(bytes.begin(), bytes.end())]() -> script::Object& {
          return script::New<ImageData>(width, height, script::NewUint8ClampedArray(copy));
        };
      });
    });

ImageData& ImageData::Create(int width, int height) {
  CheckNotZero(width, "width");
  CheckNotZero(height, "height");
  const int64_t pixels = std::abs(int64_t{width} * height);
  if (pixels > image::kMaxPixels) throw script::RangeError("Out of memory at ImageData creation");
  return script::New<ImageData>(
      std::abs(width), std::abs(height),
      script::NewUint8ClampedArray(std::string(pixels * kBytesPerPixel, '\0')));
}

template <typename Visit>
void ImageData::ForEachPixel(Surface& surface, int x, int y, const Rect& part, Visit visit) const {
  const std::span<uint8_t> bytes = script::BytesOf(data_);
  if (std::ssize(bytes) != kBytesPerPixel * width_ * height_) {
    throw script::DomException("InvalidStateError", "The source data has been detached.");
  }
  const auto surface_width = static_cast<int64_t>(surface.area().width);
  const auto edge = [](int corner, float offset, int size) {
    return corner + static_cast<int64_t>(std::clamp<double>(offset, 0, size));
  };
  const int64_t left = std::max<int64_t>(edge(x, part.x, width_), 0);
  const int64_t top = std::max<int64_t>(edge(y, part.y, height_), 0);
  const int64_t right = std::min(edge(x, part.right(), width_), surface_width);
  const int64_t bottom =
      std::min(edge(y, part.bottom(), height_), static_cast<int64_t>(surface.area().height));
  const std::span<uint32_t> pixels = surface.pixels();
  for (int64_t row = top; row < bottom; ++row) {
    for (int64_t column = left; column < right; ++column) {
      visit(&bytes[kBytesPerPixel * ((row - y) * width_ + column - x)],
            pixels[row * surface_width + column]);
    }
  }
}

void ImageData::CopyFrom(Surface& surface, int x, int y) {
  ForEachPixel(surface, x, y, Rect::Everything(), [](uint8_t* rgba, uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0) return;
    for (int i = 0; i < 3; ++i)
      rgba[i] = (((pixel >> (16 - 8 * i)) & 0xff) * 255 + alpha / 2) / alpha;
    rgba[3] = alpha;
  });
}

void ImageData::CopyTo(Surface& surface, int x, int y, const Rect& part) const {
  ForEachPixel(surface, x, y, part, [](const uint8_t* rgba, uint32_t& pixel) {
    pixel = image::Premultiply(rgba[0], rgba[1], rgba[2], rgba[3]);
  });
}

}  // namespace paint::canvas
