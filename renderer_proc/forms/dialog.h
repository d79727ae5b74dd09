#pragma once

#include <optional>
#include <string>

#include "renderer_proc/forms/form_events.h"

namespace forms {

class Dialog final : public dom::HtmlElement {
 public:
  static const script::Interface<Dialog> kInterface;
  using HtmlElement::HtmlElement;

  void Close(std::optional<std::string> result);
  // What Escape does: closes it, unless `cancel` is cancelled.
  void RequestClose(std::optional<std::string> result);

  void Trace(script::Tracer& tracer) const override;

 private:
  bool is_open() const { return HasAttribute("open"_atom); }
  bool is_modal() const { return HasState(dom::State::kModal); }
  void SetModal(bool modal);
  void Show(bool modal);
  void FocusInside();

  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void DidDisconnect() override { SetModal(false); }

  std::string return_value_;
  dom::Element* previously_focused_ = nullptr;
  ToggleTaskTracker toggle_task_;
};

}  // namespace forms
