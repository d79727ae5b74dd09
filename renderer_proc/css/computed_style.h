#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_proc/css/computed_values.h"
#include "renderer_proc/css/property_table.h"
#include "renderer_proc/css/transform.h"

namespace css {

class CustomProperties;

// What a change of style needs. Each level includes those before it.
enum class Change : uint8_t {
  kNothing,
  kComposite,  // Only the values of a transform or an opacity that was already there.
  kPaint,
  kMove,  // Only `top`, `right`, `bottom` or `left`.
  kLayout,
  kBoxes,  // The element's boxes must be made again.
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CSS_FIELD(group, id, accessor, Type, change, grammar, ...) Type accessor{__VA_ARGS__};
#define CSS_GROUP(Group, name, PROPERTIES)         \
  struct Group {                                   \
    PROPERTIES(CSS_FIELD, name)                    \
    bool operator==(const Group&) const = default; \
  };
CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_FIELD
// NOLINTEND(bugprone-macro-parentheses)

// The computed value of every property, for one element or for many alike. property_table.h lists
// the accessors: style.margin_top(), and style.set_margin_top(...) for one under construction.
//
// A copy shares each group of values with its original until one of them is set.
class ComputedStyle {
 public:
  // Every property has its initial value.
  ComputedStyle();
  ComputedStyle(const ComputedStyle&);
  ComputedStyle& operator=(const ComputedStyle&);
  ~ComputedStyle();

  // The style of an anonymous box, or of an element that no rule matches.
  static ComputedStyle InheritFrom(const ComputedStyle& parent);

  // NOLINTBEGIN(bugprone-macro-parentheses)
#define CSS_ACCESSORS(group, id, accessor, Type, ...)                       \
  const Type& accessor() const { return group##_->accessor; }               \
  void set_##accessor(const Type& value) {                                  \
    if (!(group##_->accessor == value)) Unshare(group##_).accessor = value; \
  }
#define CSS_GROUP(Group, name, PROPERTIES)               \
  const Group& name##_group() const { return *name##_; } \
  PROPERTIES(CSS_ACCESSORS, name)
  CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_ACCESSORS
  // NOLINTEND(bugprone-macro-parentheses)

  float font_size() const { return font_->font_size_value.px; }
  Color Resolve(const StyleColor& value) const { return value.is_current ? color() : value.color; }

  // Whole pixels, and 0 on a side whose style is `none` or `hidden`.
  Edges<float> border_widths() const;
  bool HasBorderRadius() const;

  bool is_out_of_flow() const {
    return position() == Position::kAbsolute || position() == Position::kFixed;
  }
  bool is_inline_level() const;
  // Whether it would be, had it not been made a block by floating, positioning or its parent.
  bool was_inline_level() const { return was_inline_level_; }
  void set_was_inline_level(bool was) { was_inline_level_ = was; }

  // Whether `transform`, `translate`, `rotate` or `scale` is set.
  bool HasTransform() const;
  // All four, about `transform-origin`, for a border box of this size whose corner is at (0, 0).
  Matrix TransformMatrix(float width, float height) const;
  bool WillChange(std::string_view property) const;

  // The decorations of this element and those that reach it from its ancestors, outermost first.
  const List<AppliedTextDecoration>& text_decorations() const { return text_decorations_; }
  void set_text_decorations(List<AppliedTextDecoration> all) { text_decorations_ = std::move(all); }

  // Null if there are none.
  const std::shared_ptr<const CustomProperties>& custom_properties() const { return custom_; }
  void set_custom_properties(std::shared_ptr<const CustomProperties> all) {
    custom_ = std::move(all);
  }

  // Whether a transition or an animation of the property is running or waiting. The element is
  // then a stacking context, and a layer, whatever the value is at this moment.
  struct Animating {
    bool transform = false;
    bool opacity = false;
    bool operator==(const Animating&) const = default;
  };
  const Animating& animating() const { return animating_; }
  void set_animating(Animating animating) { animating_ = animating; }

  // Whether the author set a background or a border, so that a control loses its native look.
  bool has_author_decoration() const { return has_author_decoration_; }
  void set_has_author_decoration(bool has) { has_author_decoration_ = has; }

  // Whether each is the default sheet's, which quirks mode drops at the edges of a body or a cell.
  struct QuirkyMargins {
    bool top = false;
    bool bottom = false;
    bool operator==(const QuirkyMargins&) const = default;
  };
  const QuirkyMargins& quirky_margins() const { return quirky_margins_; }
  void set_quirky_margins(QuirkyMargins margins) { quirky_margins_ = margins; }

  // Whether children would inherit the same from both.
  bool InheritsLike(const ComputedStyle& other) const;
  bool operator==(const ComputedStyle& other) const;

 private:
  template <typename Group>
  static Group& Unshare(std::shared_ptr<Group>& group) {
    if (group.use_count() > 1) group = std::make_shared<Group>(*group);
    return *group;
  }

  struct InitialTag {};
  explicit ComputedStyle(InitialTag);

#define CSS_GROUP(Group, name, PROPERTIES) std::shared_ptr<Group> name##_;
  CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
  std::shared_ptr<const CustomProperties> custom_;
  List<AppliedTextDecoration> text_decorations_;
  Animating animating_;
  QuirkyMargins quirky_margins_;
  bool has_author_decoration_ = false;
  bool was_inline_level_ = false;
};

// A finished style never changes, and elements that look alike hold the same one.
using StylePtr = std::shared_ptr<const ComputedStyle>;

const ComputedStyle& InitialStyle();

// The most that any difference between the two needs. Shared groups are not looked into.
Change Compare(const ComputedStyle& before, const ComputedStyle& after);

}  // namespace css
