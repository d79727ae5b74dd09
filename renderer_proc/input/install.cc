#include "renderer_proc/input/install.h"

#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/input/create_event.h"
#include "renderer_proc/input/focus.h"
#include "renderer_proc/input/focusable.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/input/keyboard_event.h"
#include "renderer_proc/input/mouse.h"
#include "renderer_proc/input/navigator_members.h"
#include "renderer_proc/input/simulated_click.h"
#include "renderer_proc/input/text_events.h"
#include "renderer_proc/web/events/dispatcher.h"
#include "renderer_proc/web/visibility/page_visibility.h"
#include "script/bindings.h"

namespace input {
namespace {

// HTML's HTMLOrSVGElement.
void DeclareFocusMembers(script::Members& members) {
  members.Attribute("tabIndex", TabIndexOf, [](dom::Element& self, int index) {
    self.SetAttribute("tabindex"_atom, std::to_string(index));
  });
  members.Method("focus", [](dom::Element& self, const FocusOptions& options) {
    Focus::Of(self).Request(self, options);
  });
  members.Method("blur", [](dom::Element& self) {
    if (self.HasState(dom::State::kFocus)) Focus::Of(self).Clear();
  });
}

void DeclareCaptureMembers(script::Members& members) {
  members.Method("setPointerCapture", [](dom::Element& self, int pointer_id) {
    self.window().Get<Mouse>().SetCapture(self, pointer_id);
  });
  members.Method("releasePointerCapture", [](dom::Element& self, int pointer_id) {
    self.window().Get<Mouse>().ReleaseCapture(self, pointer_id);
  });
  members.Method("hasPointerCapture", [](dom::Element& self, int pointer_id) {
    return self.window().Get<Mouse>().HasCapture(self, pointer_id);
  });
}

void DeclareDocumentMembers(script::Members& members) {
  members.Attribute("activeElement", [](dom::Document& self) {
    return web::Retarget(self.is_active() ? Focus::Of(self).ActiveElement() : self.body(), self);
  });
  members.Method("hasFocus", [](dom::Document& self) {
    return self.is_active() && !self.window().Get<web::PageVisibility>().is_hidden();
  });
  members.Method("createEvent",
                 [](dom::Document& /*self*/, std::string_view name) { return &CreateEvent(name); });
}

void DeclareWindowMembers(script::Members& members) {
  members.Attribute("event", [](dom::Window& /*self*/) {
    const web::Event* event = web::Dispatcher::current_event();
    return event ? event->wrapper().get() : script::Value();
  });
}

}  // namespace

void Install(dom::Window& window, threads::EventTriggerThread& event_trigger,
             std::vector<std::string> target_selectors) {
  script::Expose(UiEvent::kInterface, FocusEvent::kInterface, MouseEvent::kInterface,
                 PointerEvent::kInterface, WheelEvent::kInterface, KeyboardEvent::kInterface,
                 InputEvent::kInterface, TextEvent::kInterface, CompositionEvent::kInterface);
  script::Extend(dom::Element::kInterface, DeclareCaptureMembers);
  script::Extend(dom::SvgElement::kInterface, DeclareFocusMembers);
  script::Extend(dom::HtmlElement::kInterface, [](script::Members& members) {
    DeclareFocusMembers(members);
    members.Method("click", [](dom::HtmlElement& self) { SimulateClick(self, nullptr); });
  });
  script::Extend(dom::Document::kInterface, DeclareDocumentMembers);
  script::Extend(dom::ShadowRoot::kInterface, [](script::Members& members) {
    members.Attribute("activeElement", [](dom::ShadowRoot& self) {
      web::EventTarget* seen = web::Retarget(Focus::Of(self).focused(), self);
      return seen && seen->containing_shadow_host() == self.host() ? seen : nullptr;
    });
  });
  script::ExtendGlobal(DeclareWindowMembers);
  InstallNavigatorMembers();

  Focus& focus = window.Get<Focus>();
  window.state().will_remove_focus = [&focus] { focus.Clear(); };
  window.Get<forms::PageState>().hooks = {
      .click = [](dom::Element& element, web::Event& cause) { SimulateClick(element, &cause); },
      .focus = [&focus](dom::Element& element) { return focus.Request(element); },
      .focused = [&focus] { return focus.focused(); },
  };
  window.Attach<InputRouter>(window, event_trigger, std::move(target_selectors));
}

void DispatchFrameAlignedInput(dom::Window& window) {
  window.Find<InputRouter>()->DispatchFrameAlignedInput();
  if (auto* mouse = window.Find<Mouse>()) mouse->UpdateStaleHover();
}

void FlushAutofocus(dom::Window& window) { window.Get<Focus>().FlushAutofocus(); }

void FixUpFocus(dom::Window& window) { window.Get<Focus>().FixUp(); }

void DidUpdateLayout(dom::Window& window) {
  if (auto* mouse = window.Find<Mouse>()) mouse->DidUpdateLayout();
}

}  // namespace input
