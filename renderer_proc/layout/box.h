#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/layout/constraints.h"
#include "renderer_proc/layout/fragment.h"
#include "renderer_proc/layout/geometry.h"

namespace dom {
class Element;
class Node;
}  // namespace dom

namespace layout {

struct Box;
struct Paragraph;
struct TableModel;

enum class BoxKind : uint8_t {
  // The root. It is as large as the window, and it scrolls the document.
  kViewport,
  // Holds either blocks or lines. Also an inline-block, a table cell and most form controls.
  kBlock,
  kFlex,
  kGrid,
  kTable,
  kTableSection,
  kTableRow,
  // A column or a column group, which has only a background to draw.
  kTableColumn,
  // Its content is not made of boxes: an image, a canvas, inline SVG, a checkbox.
  kReplaced,
  // These have no rectangle of their own, only fragments in the lines of their container.
  kInline,
  kText,
  kLineBreak,
  // The disc, circle, square or triangle of a list item.
  kBullet,
};

// What an element is to layout, where its style does not say.
enum class Role : uint8_t {
  kNone,
  kRoot,
  kBody,
  kImage,
  kCanvas,
  kSvg,
  // <video>, <iframe> and their kin, which take their space and stay empty.
  kEmbedded,
  kButton,
  kTextField,
  kTextArea,
  kDropDown,
  kListBox,
  kCheckbox,
  kRadio,
  kRange,
  kColorWell,
  kProgress,
  kMeter,
  kFieldset,
  // The legend that sits on its fieldset's top border.
  kLegend,
  // A list marker that hangs outside its item.
  kOutsideMarker,
  // <wbr>.
  kWordBreak,
};

// A scroll container's position.
struct Scroller {
  // Never used twice in one document.
  int id = 0;
  Box* box = nullptr;
  // In whole pixels.
  Point offset;
};

// One stretch of a collapsed table border, drawn as that side of `source` would be.
struct CollapsedBorder {
  enum class Side : uint8_t { kTop, kRight, kBottom, kLeft };
  Rect rect;
  const Box* source = nullptr;
  Side side = Side::kTop;
};

// What few boxes have.
struct RareData {
  // For a text box that no text node stands behind.
  std::string text;
  // The absolute and fixed boxes whose container this is.
  std::vector<Box*> positioned;
  // For a box that is out of flow: where it would have been, in its parent's coordinates. The
  // rectangle has a size only where it is aligned within one, as in a flex container.
  Rect static_position;

  // The part of the border box that has the background and the border: a table without its
  // captions, or a fieldset from the middle of its legend.
  std::optional<Rect> decorated;
  // For a table with `border-collapse: collapse`. It and its cells then draw no borders themselves.
  std::vector<CollapsedBorder> collapsed_borders;
  // For a grid: where each track starts and ends.
  std::vector<std::pair<LayoutUnit, LayoutUnit>> columns, rows;
  // The explicit grid's first line among those, and how often `auto-fill` repeats.
  int first_column = 0, first_row = 0, column_repetitions = 0, row_repetitions = 0;
  // For a table: its cells and columns, for as long as its content_widths hold.
  std::shared_ptr<TableModel> table;
  // For a table cell or column.
  int column_span = 1, row_span = 1;
  // The content box of a replaced box or a control. A missing ratio is 0.
  std::optional<LayoutUnit> natural_width, natural_height;
  double natural_ratio = 0;
};

// What a run of a box's children may draw, in the box's coordinates before it is scrolled.
struct InkBand {
  Rect ink;
  // One of them may be drawn elsewhere too.
  bool unbounded = false;
};

// How far a box and its descendants reach, in the box's own coordinates.
struct Overflow {
  // What scrolling could bring into view.
  Rect scrollable;
  // What may be drawn, after the box's own clip and before its own transform.
  Rect ink;
  // Some descendant may be drawn outside `ink`: it is fixed, sticky, animated by the compositor,
  // or positioned against a box further up.
  bool unbounded = false;
  // It is because of one that is sticky or animated.
  bool has_moving = false;
  // Null until paint asks for them.
  std::unique_ptr<std::vector<InkBand>> bands;
};

// One node of the layout tree. Most stand for an element or a text node. Anonymous ones are added
// where CSS needs them, as around text that lies between two blocks.
//
// Only layout writes these fields. They are valid after LayoutTree::Update until the next change.
struct Box {
  Box(BoxKind kind, dom::Node* node, css::StylePtr style);
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  ~Box();

  // The nearest element that this box belongs to, for a text, an anonymous box or a pseudo-element
  // as well. Null for the viewport.
  dom::Element* element() const;

  bool is_anonymous() const { return !node; }
  bool has_rect() const { return kind < BoxKind::kInline; }
  bool is_scroll_container() const { return scroller != nullptr; }
  bool clips_x() const { return overflow_x != css::Overflow::kVisible; }
  bool clips_y() const { return overflow_y != css::Overflow::kVisible; }
  bool is_in_flow() const { return !is_floating && !is_out_of_flow; }
  bool is_rtl() const { return style->direction() == css::Direction::kRtl; }
  // Whether it is the containing block of the absolute or fixed boxes within it.
  bool contains_absolute() const { return is_positioned || contains_fixed; }

  // The box that `rect` or the fragments are relative to: the nearest ancestor with a rectangle,
  // or for an absolute or fixed box the nearest such at or above its containing block.
  Box* container() const;
  // For an absolute or fixed box. May be an inline box.
  Box* containing_block() const;
  // Scrolling the viewport does not move it.
  bool is_fixed_to_viewport() const;

  // In the box's own coordinates, whose origin is the corner of its border box.
  Rect border_box() const { return {0, 0, rect.width, rect.height}; }
  Rect padding_box() const { return Inset(border_box(), border); }
  Rect content_box() const { return Inset(border_box(), border + padding); }
  Rect decorated_box() const { return rare && rare->decorated ? *rare->decorated : border_box(); }
  Point scroll_offset() const { return scroller ? scroller->offset : Point(); }

  // The content of its lines, a line at a time and in tree order. Empty unless it has lines.
  std::span<const Fragment> fragments() const;

  // For a text box, as the document or the style has it.
  std::string_view text() const;

  RareData& EnsureRare();

  BoxKind kind;
  Role role = Role::kNone;
  css::Pseudo pseudo = css::Pseudo::kNone;
  // As used: the viewport takes them from the root or the body.
  css::Overflow overflow_x = css::Overflow::kVisible;
  css::Overflow overflow_y = css::Overflow::kVisible;

  // These follow from the style, and are all false for text but the first.
  bool is_inline_level : 1 = false;
  bool is_floating : 1 = false;
  bool is_out_of_flow : 1 = false;
  bool is_positioned : 1 = false;
  bool has_transform : 1 = false;
  bool contains_fixed : 1 = false;
  // Floats and margins neither enter it nor leave it.
  bool is_formatting_root : 1 = false;
  // Its children are laid out in lines.
  bool has_lines : 1 = false;
  // It is a table whose borders collapse, or a cell of one.
  bool collapses_borders : 1 = false;

  // An anonymous box that is there only to hold its children.
  bool is_wrapper : 1 = false;

  // Dirty marks.
  bool needs_layout : 1 = true;
  bool needs_children : 1 = false;
  // Its node has gone, and it waits for its parent to drop it.
  bool is_dead : 1 = false;
  // While its parent's children are being made again, it is not yet among them.
  bool is_unclaimed : 1 = false;
  // Normal flow has placed it, and only how far down it is could depend on its siblings.
  bool is_settled : 1 = false;
  mutable bool has_overflow : 1 = false;

  uint16_t depth = 0;
  // For a box without a rectangle: the index of its first fragment in its container.
  uint32_t first_fragment = kNoFragment;

  // The border box, relative to the border box of container(). Relative positioning is included;
  // scrolling, stickiness and transforms are not.
  Rect rect;
  Edges margin;
  Edges border;
  Edges padding;

  // The element, for a pseudo-element too. Null if anonymous.
  dom::Node* node;
  // A text box has its parent's, and only what is inherited applies.
  css::StylePtr style;
  Box* parent = nullptr;
  // Owned. In tree order, but flex and grid items by `order`. Out-of-flow boxes are here too.
  std::vector<Box*> children;
  Scroller* scroller = nullptr;
  std::unique_ptr<Paragraph> paragraph;
  std::unique_ptr<RareData> rare;

  // The last layout, and answers that hold until the box is marked dirty.
  Constraints constraints;
  Outcome outcome;
  // All that its settled children took from it.
  struct FlowSpace {
    LayoutUnit left;
    LayoutUnit width;
    css::Direction direction = css::Direction::kLtr;
    css::TextAlign text_align = css::TextAlign::kStart;
    bool operator==(const FlowSpace&) const = default;
  } flow_space;
  // If all that needs layout inside is within one child, that child.
  Box* only_dirty_child = nullptr;
  std::optional<IntrinsicWidths> content_widths;
  struct Measurement {
    LayoutUnit width = kIndefinite;
    Edges padding;
    LayoutUnit auto_height;
    std::optional<LayoutUnit> first_baseline;
    // The number of the layout that took it.
    uint32_t pass = 0;
  } measurement;
  mutable Overflow overflow;
};

}  // namespace layout
