#include "renderer_proc/input/simulated_click.h"

#include "base/auto_reset.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/form_control.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/input/pointer_event.h"

namespace input {
namespace {

// HTML's "click in progress flag", as a list through the stack.
struct ClickInProgress {
  const dom::Element* element;
  const ClickInProgress* outer;
};
thread_local const ClickInProgress* innermost_click = nullptr;

bool IsBeingClicked(const dom::Element& element) {
  const ClickInProgress* click = innermost_click;
  while (click && click->element != &element) click = click->outer;
  return click != nullptr;
}

}  // namespace

void SimulateClick(dom::Element& element, const web::Event* cause) {
  const forms::FormControl* control = forms::AsFormControl(&element);
  const bool is_disabled = control && !element.Is("fieldset"_atom) && control->IsDisabled();
  if (is_disabled || IsBeingClicked(element)) return;
  const ClickInProgress click = {&element, innermost_click};
  const base::AutoReset in_progress(innermost_click, &click);

  PointerEventInit init = {{{kUserEvent, &element.window()}, {.has_position = false}},
                           {.id = PointerFields::kNoPointerId}};
  if (const auto* mouse = script::Cast<MouseEvent>(cause)) {
    init.detail = mouse->detail();
    init.fields = mouse->fields();
  }
  if (const auto* pointer = script::Cast<PointerEvent>(cause)) init.pointer = pointer->pointer();
  auto& event = script::New<PointerEvent>("click", init);
  if (cause && cause->is_trusted()) {
    FireUserEvent(element, event);
  } else {
    element.Dispatch(event);
  }
}

}  // namespace input
