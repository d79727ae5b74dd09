#include "renderer_proc/paint/shortcuts.h"

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/paint/surface.h"

namespace paint {
namespace {

// In pixels. A larger box is mostly inside, which Cairo fills quickly.
constexpr float kLargestBoxStamp = 64 * 64;
constexpr float kLargestShadowStamp = 1 << 17;
constexpr float kMostInStamps = 1 << 19;
// What keeping one costs beside its pixels, as a number of them.
constexpr float kStampOverhead = 1024;

const Surface& StampOf(const DisplayItem& shape, Point size) {
  thread_local absl::flat_hash_map<uint64_t, std::unique_ptr<Surface>> stamps;
  thread_local float pixels = 0;
  const uint64_t fingerprint = FingerprintOf(shape);
  if (const auto found = stamps.find(fingerprint); found != stamps.end()) return *found->second;
  if (pixels > kMostInStamps) {
    stamps.clear();
    pixels = 0;
  }
  pixels += size.x * size.y + kStampOverhead;
  Surface& stamp = *(stamps[fingerprint] = std::make_unique<Surface>(Rect{0, 0, size.x, size.y}));
  stamp.Draw(shape);
  return stamp;
}

// The stamp is black and at the origin, so it serves every colour and place.
template <typename Item>
bool Stamp(Item item, float largest, Surface& surface) {
  const Rect bounds = BoundsOf(item).RoundedOut();
  if (bounds.empty() || bounds.width * bounds.height > largest) return false;
  const Color color = std::exchange(item.color, css::kBlack);
  item.shape.rect = item.shape.rect.Moved(Point() - bounds.origin());
  if constexpr (std::is_same_v<Item, DrawShadow>) {
    item.box.rect = item.box.rect.Moved(Point() - bounds.origin());
  }
  surface.CompositeShape(StampOf(item, bounds.size()), color, bounds.origin());
  return true;
}

}  // namespace

// Cairo takes longer to prepare for a small rectangle than to fill it.
bool FillDirectly(const DisplayItem& item, Surface& surface) {
  const auto* fill = std::get_if<FillRect>(&item);
  if (!fill || !fill->color.is_opaque() || fill->shape.is_rounded()) return false;
  const Rect& area = surface.area();
  const Rect rect = fill->shape.rect.Intersect(area).Moved(Point() - area.origin());
  if (rect.empty() || rect != rect.RoundedOut()) return false;
  const Color& color = fill->color;
  const uint32_t pixel = image::Premultiply(color.red, color.green, color.blue, UINT8_MAX);
  const auto stride = static_cast<size_t>(area.width);
  const auto width = static_cast<size_t>(rect.width);
  const std::span<uint32_t> first =
      surface.pixels().subspan(static_cast<size_t>(rect.y) * stride + static_cast<size_t>(rect.x));
  std::ranges::fill(first.first(width), pixel);
  for (size_t row = 1; row < static_cast<size_t>(rect.height); ++row) {
    std::ranges::copy(first.first(width), &first[row * stride]);
  }
  return true;
}

bool DrawStamp(const DisplayItem& item, Surface& surface) {
  if (const auto* shadow = std::get_if<DrawShadow>(&item)) {
    return Stamp(*shadow, kLargestShadowStamp, surface);
  }
  const auto* fill = std::get_if<FillRect>(&item);
  return fill && fill->shape.is_rounded() && Stamp(*fill, kLargestBoxStamp, surface);
}

}  // namespace paint
