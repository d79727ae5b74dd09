#include "renderer_proc/css/computed_style.h"

#include <algorithm>

#include "renderer_proc/css/cascade/custom_properties.h"

namespace css {

// NOLINTBEGIN(bugprone-macro-parentheses)
ComputedStyle::ComputedStyle(InitialTag) {
#define CSS_GROUP(Group, name, PROPERTIES) name##_ = std::make_shared<Group>();
  CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
}

ComputedStyle::ComputedStyle() {
  static const auto* const initial = new ComputedStyle(InitialTag());
  *this = *initial;
}

ComputedStyle::ComputedStyle(const ComputedStyle&) = default;
ComputedStyle& ComputedStyle::operator=(const ComputedStyle&) = default;
ComputedStyle::~ComputedStyle() = default;

const ComputedStyle& InitialStyle() {
  static const auto* const initial = new ComputedStyle;
  return *initial;
}

ComputedStyle ComputedStyle::InheritFrom(const ComputedStyle& parent) {
  ComputedStyle style = InitialStyle();
#define CSS_GROUP(Group, name, PROPERTIES) style.name##_ = parent.name##_;
  CSS_INHERITED_GROUPS(CSS_GROUP)
#undef CSS_GROUP
  style.custom_ = parent.custom_;
  style.text_decorations_ = parent.text_decorations_;
  return style;
}

#define CSS_GROUP(Group, name, PROPERTIES) \
  &&(name##_ == other.name##_ || *name##_ == *other.name##_)

bool ComputedStyle::InheritsLike(const ComputedStyle& other) const {
  return text_decorations_ == other.text_decorations_ &&
         CustomProperties::AreEqual(custom_.get(), other.custom_.get())
             CSS_INHERITED_GROUPS(CSS_GROUP);
}

bool ComputedStyle::operator==(const ComputedStyle& other) const {
  return animating_ == other.animating_ && quirky_margins_ == other.quirky_margins_ &&
         has_author_decoration_ == other.has_author_decoration_ &&
         was_inline_level_ == other.was_inline_level_ CSS_RESET_GROUPS(CSS_GROUP) &&
         InheritsLike(other);
}

#undef CSS_GROUP

Change Compare(const ComputedStyle& before, const ComputedStyle& after) {
  // A transform or a filter makes the element the containing block of its fixed descendants.
  Change change = Change::kNothing;
  if (before.HasTransform() != after.HasTransform() ||
      before.animating().transform != after.animating().transform ||
      before.filter().empty() != after.filter().empty() ||
      before.was_inline_level() != after.was_inline_level() ||
      before.quirky_margins() != after.quirky_margins() ||
      before.has_author_decoration() != after.has_author_decoration()) {
    change = Change::kLayout;
  } else if (before.animating().opacity != after.animating().opacity ||
             (!after.animating().opacity && (before.opacity() < 1) != (after.opacity() < 1)) ||
             before.text_decorations() != after.text_decorations()) {
    change = Change::kPaint;
  }
#define CSS_PROPERTY(group, id, accessor, Type, needs, ...) \
  if (change < Change::needs && !(before.accessor() == after.accessor())) change = Change::needs;
#define CSS_GROUP(Group, name, PROPERTIES)               \
  if (&before.name##_group() != &after.name##_group()) { \
    PROPERTIES(CSS_PROPERTY, name)                       \
  }
  CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_PROPERTY
  return change;
}
// NOLINTEND(bugprone-macro-parentheses)

Edges<float> ComputedStyle::border_widths() const {
  const auto width = [](BorderStyle style, float declared) {
    return style == BorderStyle::kNone || style == BorderStyle::kHidden ? 0 : declared;
  };
  return {width(border_top_style(), declared_border_top_width()),
          width(border_right_style(), declared_border_right_width()),
          width(border_bottom_style(), declared_border_bottom_width()),
          width(border_left_style(), declared_border_left_width())};
}

bool ComputedStyle::HasBorderRadius() const {
  const auto is_round = [](const LengthPair& radius) { return radius.x.Resolve(100) > 0; };
  return is_round(border_top_left_radius()) || is_round(border_top_right_radius()) ||
         is_round(border_bottom_right_radius()) || is_round(border_bottom_left_radius());
}

bool ComputedStyle::is_inline_level() const {
  using enum Display;
  const Display value = display();
  return value == kInline || value == kInlineBlock || value == kInlineFlex ||
         value == kInlineGrid || value == kInlineTable;
}

bool ComputedStyle::HasTransform() const {
  return !transform().empty() || !translate().empty() || !rotate().empty() || !scale().empty();
}

Matrix ComputedStyle::TransformMatrix(float width, float height) const {
  const float x = transform_origin().x.Resolve(width);
  const float y = transform_origin().y.Resolve(height);
  Matrix matrix = Matrix::Translation(x, y);
  for (const TransformList* list : {&translate(), &rotate(), &scale(), &transform()}) {
    if (!list->empty()) matrix = matrix * ToMatrix(*list, width, height);
  }
  return matrix * Matrix::Translation(-x, -y);
}

bool ComputedStyle::WillChange(std::string_view property) const {
  return std::ranges::find(will_change(), property) != will_change().end();
}

}  // namespace css
