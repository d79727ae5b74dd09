#include "renderer_proc/input/mouse_actions.h"

#include <cmath>

#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/select.h"
#include "renderer_proc/input/editing.h"
#include "renderer_proc/input/focus.h"

namespace input {
namespace {

void MoveSlider(forms::InputElement& slider, Point point) {
  const forms::NumberRange range = slider.Range();
  const double value = std::lerp(range.min, range.max, FractionOfWidth(slider, point));
  if (slider.SetValueByUser(forms::FormatNumber(value))) {
    slider.Fire("input", {.bubbles = true, .composed = true});
  }
}

}  // namespace

void RunPressAction(dom::Element& target, Point point, int click_count) {
  forms::InputElement* slider = forms::AsInput(&target, forms::InputType::kRange);
  if (slider) MoveSlider(*slider, point);
  Focus::Of(target).MoveByMouse(target);
  forms::TextControl* field = forms::AsTextField(&target);
  if (!field || !field->HasState(dom::State::kFocus)) return;
  const size_t caret = CaretOffsetAt(*field, point);
  field->SetSelection(click_count == 2 ? WordAt(field->text(), caret)
                                       : forms::Selection{caret, caret});
}

// Simplified: a drop-down does not open. Keys choose its option.
void RunReleaseAction(dom::Element& pressed) {
  if (forms::InputElement* slider = forms::AsInput(&pressed, forms::InputType::kRange)) {
    slider->CommitEdits();
  }
  auto* option = script::Cast<forms::Option>(&pressed);
  forms::Select* list = option && !option->IsDisabled() ? option->select() : nullptr;
  if (list && !list->IsDisabled()) list->Pick(*option);
}

}  // namespace input
