#include "renderer_proc/css/properties/compute.h"

#include "renderer_proc/css/properties/compute_types.h"

namespace css {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CSS_GROUP(Group, name, PROPERTIES) PROPERTIES(CSS_CASE, name)

void ApplyValue(PropertyId id, const Value& value, ComputeContext& context) {
  context.property = id;
  switch (id) {
#define CSS_CASE(group, id, accessor, Type, ...)   \
  case PropertyId::id: {                           \
    Type computed = InitialStyle().accessor();     \
    Compute(value, context, computed);             \
    return context.style.set_##accessor(computed); \
  }
    CSS_GROUPS(CSS_GROUP)
#undef CSS_CASE
    case PropertyId::kCustom:
      return;
  }
}

void CopyValue(PropertyId id, const ComputedStyle& from, ComputedStyle& to) {
  switch (id) {
#define CSS_CASE(group, id, accessor, ...) \
  case PropertyId::id:                     \
    return to.set_##accessor(from.accessor());
    CSS_GROUPS(CSS_GROUP)
#undef CSS_CASE
    case PropertyId::kCustom:
      return;
  }
}

bool HaveSameValue(PropertyId id, const ComputedStyle& a, const ComputedStyle& b) {
  switch (id) {
#define CSS_CASE(group, id, accessor, ...) \
  case PropertyId::id:                     \
    return &a.accessor() == &b.accessor() || a.accessor() == b.accessor();
    CSS_GROUPS(CSS_GROUP)
#undef CSS_CASE
    case PropertyId::kCustom:
      break;
  }
  return true;
}

#undef CSS_GROUP
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace css
