#include "renderer_proc/layout/floats.h"

namespace layout {

LayoutUnit Floats::Bottom(css::Clear side) const {
  if (floats_.empty() || side == css::Clear::kNone) return -LayoutUnit::Max();
  const Float& last = floats_.back();
  if (side == css::Clear::kBoth) return Max(last.left_bottom, last.right_bottom);
  return side == css::Clear::kLeft ? last.left_bottom : last.right_bottom;
}

Band Floats::BandOf(const Rect& area) const {
  Band band{area.x, area.right()};
  const LayoutUnit bottom = area.y + Max(area.height, LayoutUnit::Epsilon());
  for (int i = static_cast<int>(floats_.size()) - 1; i >= 0;) {
    const Float& each = floats_[i];
    if (each.rect.bottom() <= area.y) {
      i = each.last_lower;
      continue;
    }
    --i;
    const bool is_left = each.side == css::Float::kLeft;
    const bool is_beside = is_left ? each.rect.right() > area.x : each.rect.x < area.right();
    if (each.rect.y >= bottom || each.rect.height == 0 || !is_beside) continue;
    if (is_left) {
      band.left = Max(band.left, each.rect.right());
    } else {
      band.right = Min(band.right, each.rect.x);
    }
    band.widens_at = Min(band.widens_at.value_or(LayoutUnit::Max()), each.rect.bottom());
  }
  return band;
}

Point Floats::Add(Size size, css::Float side, const Rect& area) {
  size = {Max(size.width, 0), Max(size.height, 0)};
  // No float is higher than an earlier one.
  LayoutUnit y = floats_.empty() ? area.y : Max(area.y, floats_.back().rect.y);
  Band band = BandOf({area.x, y, area.width, size.height});
  while (band.width() < size.width && band.widens_at) {
    y = *band.widens_at;
    band = BandOf({area.x, y, area.width, size.height});
  }
  const LayoutUnit x = side == css::Float::kLeft ? band.left : band.right - size.width;
  Append({x, y, size.width, size.height}, side);
  return {x, y};
}

void Floats::MoveDown(size_t count, LayoutUnit distance) {
  const std::vector<Float> moved(floats_.begin() + static_cast<ptrdiff_t>(count), floats_.end());
  Truncate(count);
  for (const Float& each : moved) Append(Moved(each.rect, {0, distance}), each.side);
}

void Floats::Append(const Rect& rect, css::Float side) {
  Float added = floats_.empty() ? Float() : floats_.back();
  added.rect = rect;
  added.side = side;
  LayoutUnit& bottom = side == css::Float::kLeft ? added.left_bottom : added.right_bottom;
  bottom = Max(bottom, rect.bottom());
  added.last_lower = static_cast<int>(floats_.size()) - 1;
  while (added.last_lower >= 0 && floats_[added.last_lower].rect.bottom() <= rect.bottom()) {
    added.last_lower = floats_[added.last_lower].last_lower;
  }
  floats_.push_back(added);
}

}  // namespace layout
