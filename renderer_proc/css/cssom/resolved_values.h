#pragma once

#include <optional>
#include <string>

#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/styles.h"

namespace css {

// CSSOM's "resolved values", which getComputedStyle gives: the computed value of most properties,
// and for sizes, offsets and transforms what layout made of it.
class ResolvedValues {
 public:
  // Brings style up to date. The element is in the window's document.
  ResolvedValues(dom::Element& element, Pseudo pseudo);

  // Of any property, shorthands too.
  std::string Get(PropertyName property);

 private:
  std::string GetLonghand(PropertyId id);
  std::optional<std::string> GetUsed(PropertyId id);
  std::optional<std::string> GetSize(PropertyId id);
  std::optional<std::string> GetTransform(PropertyId id);
  bool IsFlexOrGridItem() const;
  // Forces layout. Null if the element has no box.
  const UsedBox* box();

  dom::Element& element_;
  Pseudo pseudo_;
  StylePtr style_;
  bool has_box_;
  std::optional<UsedBox> box_;
};

}  // namespace css
