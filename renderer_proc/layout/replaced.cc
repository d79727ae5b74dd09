#include "renderer_proc/layout/replaced.h"

#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

// CSS Images, "default object size".
constexpr Size kDefaultSize = {300, 150};
// From the bottom of a colour well's content to the bottom of its swatch.
constexpr LayoutUnit kSwatchInset = 4;

}  // namespace

LayoutUnit NaturalWidth(const Sizer& sizer, LayoutUnit stretched) {
  const RareData& natural = *sizer.box().rare;
  if (natural.natural_width) return *natural.natural_width + sizer.frame().width;
  if (sizer.ratio() == 0) return kDefaultSize.width + sizer.frame().width;
  return natural.natural_height
             ? sizer.WidthFromHeight(*natural.natural_height + sizer.frame().height)
             : stretched;
}

// With a ratio, the constraints already hold the height.
void LayOutReplaced(Box& box) {
  SetAutoHeight(box, box.rare->natural_height.value_or(kDefaultSize.height) +
                         (box.border + box.padding).vertical());
  if (box.role == Role::kCheckbox || box.role == Role::kRadio || box.role == Role::kRange) {
    box.outcome.first_baseline = box.rect.height;
  } else if (box.role == Role::kColorWell) {
    box.outcome.first_baseline = box.content_box().bottom() - kSwatchInset;
  }
  box.outcome.last_baseline = box.outcome.first_baseline;
}

}  // namespace layout
