#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "renderer_proc/animation/compositor_animation.h"
#include "renderer_proc/css/computed_values.h"
#include "renderer_proc/paint/display_item.h"

// What the main thread commits to the compositor. It refers to no node, style or box, and never
// changes, so the compositor and raster threads read it while the main thread goes on.
//
// How an item is placed is kept apart from the item, in three trees: of spaces, of clips and of
// groups. One tree would not do, since a positioned box can be inside a group and yet escape the
// clip and the scrolling around it. Each tree is a vector, with the root first and parents before
// their children.
namespace paint {

using Animation = std::shared_ptr<const animation::CompositorAnimation>;

// Names a scroll container across frames and threads.
using ScrollerId = uint64_t;

// A node of each tree.
struct Placement {
  uint32_t space = 0;
  uint32_t clip = 0;
  uint32_t group = 0;
  bool operator==(const Placement&) const = default;
  auto Fields() const { return std::tie(space, clip, group); }
};

struct Scroller {
  ScrollerId id = 0;
  Point offset;
  // The offsets that the user can scroll to.
  Rect range;
  // Whether a wheel that finds it at its end goes on to the scroller around it.
  bool chains = true;
  auto Fields() const { return std::tie(id, offset, range, chains); }
};

// A coordinate system. The root is the viewport.
struct Space {
  uint32_t parent = 0;
  // Where `transform` is applied, in the parent.
  Point origin;
  Matrix transform;
  // The compositor can move what is in this space without raster.
  bool is_composited = false;
  std::optional<Scroller> scroller;
  // Replaces `transform`, for a box of `size`.
  Animation animation;
  Point size;
  // For `backface-visibility: hidden`: it shows only while it faces the same way as this space.
  std::optional<uint32_t> front;
  // Set for the space of a plugin's box, to its process. The GPU process draws what is in it.
  std::optional<uint32_t> plugin;

  auto Fields() const {
    return std::tuple_cat(
        std::tie(parent, origin, transform, is_composited, scroller, size, front, plugin),
        std::tuple<const void*>(animation.get()));
  }
};

// The root clips nothing.
struct Clip {
  uint32_t parent = 0;
  uint32_t space = 0;
  RoundedRect shape = {Rect::Everything()};
  auto Fields() const { return std::tie(parent, space, shape); }
};

// A function of the `filter` property.
struct Filter {
  css::FilterKind kind = {};
  float amount = 0;
  // For drop-shadow(), whose `amount` is its blur.
  Point offset;
  Color color;
  auto Fields() const { return std::tie(kind, amount, offset, color); }
};

// Items that are drawn together first, and then faded or filtered as one picture.
struct Group {
  uint32_t parent = 0;
  float opacity = 1;
  std::vector<Filter> filters;
  // The clip around the element, which also cuts what a blur spreads.
  uint32_t clip = 0;
  // The GPU process applies the opacity, not the raster threads.
  bool is_composited = false;
  // Replaces `opacity`.
  Animation animation;

  auto Fields() const {
    return std::tuple_cat(std::tie(parent, opacity, filters, clip, is_composited),
                          std::tuple<const void*>(animation.get()));
  }
};

// The part of a Placement that the raster threads apply, in the layer's space.
struct RasterState {
  struct Clip {
    Matrix transform;
    RoundedRect shape;
    auto Fields() const { return std::tie(transform, shape); }
  };
  struct Group {
    // In LayerTree::groups.
    uint32_t index = 0;
    float opacity = 1;
    std::vector<Filter> filters;
    // For a blur, which is clipped after it has spread.
    std::vector<Clip> clips;
    auto Fields() const { return std::tie(opacity, filters, clips); }
  };

  Matrix transform;
  std::vector<Clip> clips;
  // Outermost first.
  std::vector<Group> groups;
  auto Fields() const { return std::tie(transform, clips, groups); }
};

// Items that follow each other in paint order, and that the compositor can only move together.
struct Layer {
  struct Item {
    DisplayItem item;
    // In `states`.
    uint32_t state = 0;
    // All that it can touch, in the layer's space.
    Rect bounds;
    // Of the item and its state.
    uint64_t fingerprint = 0;
    auto Fields() const { return std::tie(fingerprint); }
  };

  // What the compositor applies.
  Placement placement;
  std::vector<RasterState> states;
  std::vector<Item> items;
  Rect bounds;
  auto Fields() const { return std::tie(placement, items); }
};

// Lets the compositor decide what a wheel does without asking the main thread.
struct WheelRegion {
  Rect rect;
  Placement placement;
  // The space whose scroller is tried first.
  uint32_t scrolls = 0;
  // A listener here may cancel the scroll.
  bool is_blocking = false;
  auto Fields() const { return std::tie(rect, placement, scrolls, is_blocking); }
};

struct LayerTree {
  Rect viewport;
  std::vector<Space> spaces = {{.is_composited = true}};
  std::vector<Clip> clips = {{}};
  std::vector<Group> groups = {{.is_composited = true}};
  // Back to front, both.
  std::vector<Layer> layers;
  std::vector<WheelRegion> wheel_regions;
  // The space that the whole page scrolls in, or the root if the page cannot scroll.
  uint32_t page_space = 0;

  auto Fields() const {
    return std::tie(viewport, spaces, clips, groups, layers, wheel_regions, page_space);
  }
};

}  // namespace paint
