#include "renderer_proc/paint/paint_order.h"

#include <climits>

#include "renderer_proc/dom/element.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/placer.h"
#include "renderer_proc/paint/plugin_box.h"

namespace paint {
namespace {

using layout::Box;
using layout::BoxKind;
using Kind = PaintStep::Kind;

// CSS 2, appendix E: the order within one stacking context.
enum class Phase : uint8_t {
  kOwnBackground,
  kNegativeZ,
  kBlockBackgrounds,
  kFloats,
  kForeground,
  kOutlines,
  kPositioned,
};

// A stack is a stacking context, or a box that is painted as if it were one, such as a float.
using StackId = uint32_t;
constexpr StackId kNoStack = UINT32_MAX;

// A step, or a whole stack, with its place in the stack that holds it.
struct Entry {
  StackId stack = 0;
  Phase phase = Phase::kOwnBackground;
  int z = 0;
  StackId inner_stack = kNoStack;
  PaintStep step;
};

// All that a box's ancestors settle for it.
struct Scope {
  // Where boxes in flow, absolute boxes and fixed boxes are.
  Region flow;
  Region absolute;
  Region fixed;
  uint32_t group = 0;
  StackId stack = 0;
  // The nearest real stacking context, to which positioned boxes go.
  StackId context = 0;
};

bool IsFlexOrGridItem(const Box& box) {
  return box.parent->kind == BoxKind::kFlex || box.parent->kind == BoxKind::kGrid;
}

// A modal dialog, or an open popover.
bool IsInTopLayer(const Box& box) {
  if (!box.is_out_of_flow || box.pseudo != css::Pseudo::kNone) return false;
  const dom::Element* element = dom::AsElement(box.node);
  return element &&
         (element->HasState(dom::State::kModal) || element->HasState(dom::State::kPopoverOpen));
}

// The box's z-index, if it is a stacking context.
std::optional<int> StackLevelOf(const Box& box) {
  const css::ComputedStyle& style = *box.style;
  if (style.z_index() && (box.is_positioned || IsFlexOrGridItem(box))) return style.z_index();
  const bool is_context = box.role == layout::Role::kRoot || NeedsGroup(style) || NeedsSpace(box) ||
                          style.position() == css::Position::kFixed ||
                          style.position() == css::Position::kSticky ||
                          style.isolation() == css::Isolation::kIsolate;
  return is_context ? std::optional(0) : std::nullopt;
}

bool HasOutline(const css::ComputedStyle& style) {
  return style.outline_style() != css::BorderStyle::kNone;
}

// Walks the tree once, in tree order, and notes where in its stack each step belongs. Sorting by
// that then gives the paint order.
class Walker {
 public:
  explicit Walker(float scroll_margin) : placer_(order_.tree, scroll_margin) {}

  PaintOrder Walk(const Box& viewport, const Rect& area) {
    order_.tree.viewport = ToFloat(viewport.border_box());
    const Region screen = {.cull = area};
    const Region page = placer_.EnterContent(viewport, screen);
    order_.tree.page_space = page.space;
    const Scope scope = {.flow = page, .absolute = page, .fixed = screen};
    Add(scope, Phase::kOwnBackground, Kind::kCanvas, viewport, page);
    WalkChildren(viewport, viewport, scope);

    std::ranges::stable_sort(entries_, {}, [](const Entry& entry) {
      return std::tuple(entry.stack, entry.phase, entry.z);
    });
    order_.steps.reserve(entries_.size());
    Flatten(0);
    return std::move(order_);
  }

 private:
  PaintStep& Add(const Scope& scope, Phase phase, Kind kind, const Box& box, const Region& region,
                 const layout::Fragment* fragment = nullptr) {
    const PaintStep step = {
        kind,        &box, fragment, region.origin, {region.space, region.clip, scope.group},
        region.space};
    return entries_.emplace_back(Entry{.stack = scope.stack, .phase = phase, .step = step}).step;
  }

  StackId AddStack(StackId outer, Phase phase, int z = 0) {
    entries_.push_back({outer, phase, z, ++last_stack_});
    return last_stack_;
  }

  // Gives the box a stack of its own if it needs one, and returns whether it did.
  bool EnterStack(const Box& box, Scope& scope) {
    if (IsInTopLayer(box)) {
      // The top layer is above every z-index, and outside every group.
      scope.group = 0;
      scope.stack = scope.context = AddStack(0, Phase::kPositioned, INT_MAX);
      if (box.element()->HasState(dom::State::kModal)) {
        Add(scope, Phase::kOwnBackground, Kind::kBackdrop, box, {});
      }
    } else if (const std::optional<int> z = StackLevelOf(box)) {
      const Phase phase = *z < 0 ? Phase::kNegativeZ : Phase::kPositioned;
      scope.stack = scope.context = AddStack(scope.context, phase, *z);
    } else if (box.is_positioned) {
      scope.stack = AddStack(scope.context, Phase::kPositioned);
    } else if (box.is_floating) {
      scope.stack = AddStack(scope.stack, Phase::kFloats);
    } else if (box.has_rect() && (box.is_inline_level || IsFlexOrGridItem(box))) {
      scope.stack = AddStack(scope.stack, Phase::kForeground);
    } else {
      return false;
    }
    return true;
  }

  // `lines` is the nearest box with a rectangle, which has the fragments of those without.
  void WalkChildren(const Box& parent, const Box& lines, const Scope& scope) {
    const std::span<Box* const> children = parent.children;
    if (&parent != &lines || children.size() <= layout::kChildrenInBand) {
      return WalkSiblings(children, lines, scope);
    }
    const Rect cull = scope.flow.cull.Moved(Point() - scope.flow.origin).Outset(1);
    size_t first = 0;
    for (const layout::InkBand& band : layout::BandsOf(parent)) {
      const size_t count = std::min(layout::kChildrenInBand, children.size() - first);
      if (band.unbounded || ToFloat(band.ink).Intersects(cull)) {
        WalkSiblings(children.subspan(first, count), lines, scope);
      }
      first += count;
    }
  }

  void WalkSiblings(std::span<Box* const> siblings, const Box& lines, const Scope& scope) {
    for (const Box* child : siblings) {
      if (child->has_rect()) {
        WalkBox(*child, scope);
      } else if (child->kind == BoxKind::kInline) {
        WalkInlineBox(*child, lines, scope);
      } else {
        AddFragments(*child, lines, scope, Phase::kForeground);
      }
    }
  }

  void WalkBox(const Box& box, const Scope& outer) {
    const bool is_fixed = box.style->position() == css::Position::kFixed;
    const Region& container =
        !box.is_out_of_flow ? outer.flow : (is_fixed ? outer.fixed : outer.absolute);
    // The trees get no node for a box that turns out to be out of sight.
    const std::optional<Region> own = placer_.EnterBox(box, container, IsInTopLayer(box));
    if (!own) return;

    Scope scope = outer;
    const Phase background =
        EnterStack(box, scope) ? Phase::kOwnBackground : Phase::kBlockBackgrounds;
    scope.group = placer_.EnterGroup(box, scope.group, own->clip);
    scope.flow = placer_.EnterContent(box, *own);
    if (box.contains_absolute()) scope.absolute = scope.flow;
    if (box.contains_fixed) scope.fixed = scope.flow;

    Add(scope, background, Kind::kDecorations, box, *own).scrolls = scope.flow.space;
    if (const std::optional<uint32_t> plugin = PluginOf(box)) {
      Add(scope, Phase::kForeground, Kind::kContent, box, placer_.EnterPlugin(*plugin, scope.flow));
    } else if (box.role != layout::Role::kNone) {
      // A control's own drawing does not scroll with its text.
      const bool is_replaced = box.kind == BoxKind::kReplaced;
      Add(scope, Phase::kForeground, Kind::kContent, box, is_replaced ? scope.flow : *own);
    }
    WalkChildren(box, box, scope);
    if (box.rare && !box.rare->collapsed_borders.empty()) {
      Add(scope, Phase::kBlockBackgrounds, Kind::kCollapsedBorders, box, *own);
    }
    if (box.role == layout::Role::kTextField || box.role == layout::Role::kTextArea) {
      Add(scope, Phase::kForeground, Kind::kCaret, box, *own);
    }
    if (HasOutline(*box.style)) Add(scope, Phase::kOutlines, Kind::kOutline, box, *own);
  }

  void WalkInlineBox(const Box& box, const Box& lines, const Scope& outer) {
    Scope scope = outer;
    const Phase background = EnterStack(box, scope) ? Phase::kOwnBackground : Phase::kForeground;
    scope.group = placer_.EnterGroup(box, scope.group, scope.flow.clip);
    if (box.contains_absolute()) scope.absolute = scope.flow;
    if (box.contains_fixed) scope.fixed = scope.flow;
    AddFragments(box, lines, scope, background);
    WalkChildren(box, lines, scope);
  }

  void AddFragments(const Box& box, const Box& lines, const Scope& scope, Phase phase) {
    // Glyphs, shadows and outlines reach a little beyond a fragment's rectangle.
    constexpr float kReach = 64;
    const Rect cull = scope.flow.cull.Moved(Point() - scope.flow.origin).Outset(kReach);
    const std::span<const layout::Fragment> fragments = lines.fragments();
    for (uint32_t i = box.first_fragment; i != layout::kNoFragment; i = fragments[i].next) {
      const layout::Fragment& fragment = fragments[i];
      if (fragment.is_hidden || fragment.kind == layout::Fragment::Kind::kUnpainted ||
          !ToFloat(fragment.rect).Intersects(cull)) {
        continue;
      }
      Add(scope, phase, Kind::kFragment, lines, scope.flow, &fragment);
      if (box.kind == BoxKind::kInline && HasOutline(*box.style)) {
        Add(scope, Phase::kOutlines, Kind::kOutline, lines, scope.flow, &fragment);
      }
    }
  }

  void Flatten(StackId stack) {
    for (const Entry& entry : std::ranges::equal_range(entries_, stack, {}, &Entry::stack)) {
      if (entry.inner_stack == kNoStack) {
        order_.steps.push_back(entry.step);
      } else {
        Flatten(entry.inner_stack);
      }
    }
  }

  PaintOrder order_;
  Placer placer_;
  std::vector<Entry> entries_;
  StackId last_stack_ = 0;
};

}  // namespace

PaintOrder FindPaintOrder(const Box& viewport, const Rect& area, float scroll_margin) {
  return Walker(scroll_margin).Walk(viewport, area);
}

}  // namespace paint
