#include "renderer_proc/forms/dialog.h"

#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

void Dialog::SetModal(bool modal) {
  if (modal == is_modal()) return;
  SetState(dom::State::kModal, modal);
  std::vector<dom::Element*>& dialogs = PageState::Of(*this).modal_dialogs;
  std::erase(dialogs, this);
  if (modal) dialogs.push_back(this);
}

void Dialog::Show(bool modal) {
  if (is_open()) {
    if (modal == is_modal()) return;
    throw script::DomException(
        "InvalidStateError",
        modal ? "The dialog is already open as a non-modal dialog, and therefore cannot be opened "
                "as a modal dialog."
              : "The dialog is already open as a modal dialog, and therefore cannot be opened as "
                "a non-modal dialog.");
  }
  if (modal && !is_connected()) {
    throw script::DomException("InvalidStateError", "The element is not in a Document.");
  }
  if (!Fire(ToggleEvent::Between("beforetoggle", false, true, {.cancelable = true}))) return;
  if (is_open() || (modal && !is_connected())) return;
  toggle_task_.Queue(*this, true);
  SetAttribute("open"_atom, "");
  SetModal(modal);
  previously_focused_ = PageState::Of(*this).hooks.focused();
  FocusInside();
}

// HTML's "dialog focusing steps".
void Dialog::FocusInside() {
  std::vector<script::Root<dom::Element>> candidates;
  for (dom::Element& element : dom::InclusiveDescendantElements(*this)) {
    if (element.HasAttribute("autofocus"_atom)) candidates.emplace_back(element);
  }
  for (dom::Element& element : dom::DescendantElements(*this)) candidates.emplace_back(element);
  candidates.emplace_back(this);
  for (dom::Element* candidate : candidates) {
    if (PageState::Of(*this).hooks.focus(*candidate)) return;
  }
}

void Dialog::Close(std::optional<std::string> result) {
  if (!is_open()) return;
  Fire(ToggleEvent::Between("beforetoggle", true, false));
  if (!is_open()) return;
  PageState& page = PageState::Of(*this);
  const bool has_focus = is_modal() || Contains(page.hooks.focused());
  toggle_task_.Queue(*this, false);
  RemoveAttribute("open"_atom);
  if (result) return_value_ = std::move(*result);
  page.FireInNextFrame(*this, script::New<web::Event>("close"));
  dom::Element* previous = std::exchange(previously_focused_, nullptr);
  if (previous && has_focus) page.hooks.focus(*previous);
}

void Dialog::RequestClose(std::optional<std::string> result) {
  if (is_open() && Fire("cancel", {.cancelable = true})) Close(std::move(result));
}

void Dialog::AttributeChanged(dom::Atom name, const std::string* old_value,
                              const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name != "open"_atom) return;
  SetState(dom::State::kOpen, value != nullptr);
  if (!value) SetModal(false);
}

void Dialog::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(previously_focused_);
}

const script::Interface<Dialog> Dialog::kInterface(
    "HTMLDialogElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      html::Reflect(members, "open:bool");
      members.Attribute(
          "returnValue", [](Dialog& self) { return self.return_value_; },
          [](Dialog& self, std::string value) { self.return_value_ = std::move(value); });
      members.Method("close", &Dialog::Close);
      members.Method("requestClose", &Dialog::RequestClose);
      members.Method("show", [](Dialog& self) { self.Show(false); });
      members.Method("showModal", [](Dialog& self) { self.Show(true); });
    });

}  // namespace forms
