#include "renderer_proc/forms/install.h"

#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/button.h"
#include "renderer_proc/forms/details.h"
#include "renderer_proc/forms/dialog.h"
#include "renderer_proc/forms/fieldset.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/form_controls_collection.h"
#include "renderer_proc/forms/gauges.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/label.h"
#include "renderer_proc/forms/options_collection.h"
#include "renderer_proc/forms/output.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/forms/popover.h"
#include "renderer_proc/forms/text_area.h"
#include "renderer_proc/web/file/form_data.h"
#include "script/bindings.h"

namespace forms {
namespace {

template <typename T>
void Register(dom::Window& window, dom::Atom name) {
  window.RegisterElement(name, dom::MakeElement<T>);
  script::Expose(T::kInterface);
}

}  // namespace

void Install(dom::Window& window) {
  Register<Button>(window, "button"_atom);
  Register<Details>(window, "details"_atom);
  Register<Dialog>(window, "dialog"_atom);
  Register<Fieldset>(window, "fieldset"_atom);
  Register<Form>(window, "form"_atom);
  Register<InputElement>(window, "input"_atom);
  Register<Label>(window, "label"_atom);
  Register<Legend>(window, "legend"_atom);
  Register<Meter>(window, "meter"_atom);
  Register<OptionGroup>(window, "optgroup"_atom);
  Register<Option>(window, "option"_atom);
  Register<Output>(window, "output"_atom);
  Register<Progress>(window, "progress"_atom);
  Register<Select>(window, "select"_atom);
  Register<TextArea>(window, "textarea"_atom);
  window.RegisterElement("summary"_atom, dom::MakeElement<Summary>);
  script::Expose(FormControlsCollection::kInterface, RadioNodeList::kInterface,
                 OptionsCollection::kInterface, ValidityState::kInterface, SubmitEvent::kInterface,
                 FormDataEvent::kInterface, ToggleEvent::kInterface);
  InstallPopovers();
  script::ExposeInterface(Option::kInterface, "Option");
  window.Get<web::FormDataHooks>().fill = [](web::FormData& data, const script::Value& form,
                                             const script::Value& submitter) {
    form.As<Form>().FillFormData(data, submitter);
  };
}

void FireFrameEvents(dom::Window& window) { window.Get<PageState>().FireFrameEvents(); }

}  // namespace forms
