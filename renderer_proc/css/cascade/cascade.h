#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "renderer_proc/css/cascade/custom_properties.h"
#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/styles.h"

// CSS Cascade: from the declarations that apply to an element, to its computed style. It knows
// nothing of selectors or of the tree.
namespace css {

// Origins and layers, in the order in which their normal declarations win.
using Level = uint32_t;
constexpr Level kDefaultSheetLevel = 0;
constexpr Level kHintLevel = 1;
constexpr Level kFirstLayerLevel = 2;
constexpr Level kInlineLevel = std::numeric_limits<Level>::max();

struct MatchedBlock {
  const DeclarationBlock* block;
  Level level;
};

// What is the same for every element of a document.
struct Environment {
  float viewport_width = 0;
  float viewport_height = 0;
  float root_font_size = FontSize().px;
  const net::Url* base_url = nullptr;
  const Registrations* registrations = nullptr;
  const std::function<FontUnits(const FontGroup&)>* font_units = nullptr;
};

struct CascadeInput {
  // The weakest first.
  std::span<const MatchedBlock> blocks;
  const ComputedStyle& parent;
  // That of the nearest ancestor that makes a box.
  Display parent_display = Display::kBlock;
  bool is_root = false;
  bool is_header_cell = false;
  std::function<std::string(const std::string& name)> attribute;
};

struct CascadeResult {
  ComputedStyle style;
  // Properties that are not inherited by default, and took the parent's value all the same.
  std::vector<PropertyId> explicitly_inherited;
};

CascadeResult Cascade(const CascadeInput& input, const Environment& environment);

// `style` with the declarations of a keyframe on top. Appends the longhands that they set.
ComputedStyle ApplyKeyframe(const ComputedStyle& style, const ComputedStyle& parent,
                            const DeclarationBlock& keyframe, const Environment& environment,
                            std::vector<PropertyId>& properties);

// Whether it is one of those that scripts set in every frame, and that no other value depends on.
bool IsIndependent(PropertyId id);
// `style` with this block's declarations of such properties on top.
ComputedStyle ApplyIndependent(const ComputedStyle& style, const ComputedStyle& parent,
                               const DeclarationBlock& block, const Environment& environment);

// The rules by which one computed value changes another, such as that a float is a block.
void AdjustStyle(const CascadeInput& input, ComputedStyle& style);
// The part of that which an animation of `display`, `position` or `float` needs again.
void AdjustDisplay(const CascadeInput& input, ComputedStyle& style);

}  // namespace css
