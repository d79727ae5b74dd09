#pragma once

#include <optional>

#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/layer_tree.h"

namespace paint {

// Where the coordinates of some box, or of its scrolled content, are in the trees.
struct Region {
  uint32_t space = 0;
  uint32_t clip = 0;
  // In the space, both. Nothing outside `cull` needs painting.
  Point origin;
  Rect cull;
  // The space in which what is here is flattened: `space`, or one further out under `preserve-3d`.
  std::optional<uint32_t> flattened_in;
};

// Whether the box gets a group, or a space, of its own.
bool NeedsGroup(const css::ComputedStyle& style);
bool NeedsSpace(const layout::Box& box);

// Grows a layer tree's spaces, clips and groups as the walk for paint order goes down the boxes.
// It is here that a box is promoted to the compositor.
class Placer {
 public:
  Placer(LayerTree& tree, float scroll_margin) : tree_(tree), scroll_margin_(scroll_margin) {}

  // Applies the box's position and transform. Nothing if no part of it can be seen.
  std::optional<Region> EnterBox(const layout::Box& box, const Region& container,
                                 bool is_always_seen);
  // Applies its overflow clip and its scrolling.
  Region EnterContent(const layout::Box& box, const Region& own);
  // Gives a plugin's picture a layer of its own.
  Region EnterPlugin(uint32_t process, Region region);
  // Applies its opacity and filters.
  uint32_t EnterGroup(const layout::Box& box, uint32_t outer, uint32_t clip);

 private:
  void ClipOverflow(const layout::Box& box, Region& region);
  void Scroll(const layout::Box& box, Region& region);

  LayerTree& tree_;
  float scroll_margin_;
};

}  // namespace paint
