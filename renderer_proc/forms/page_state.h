#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/element.h"

namespace web {
class GlobalScope;
}

namespace forms {

class InputElement;

// What the controls of one page share.
class PageState : public script::Object {
 public:
  static PageState& Of(const dom::Node& node);
  explicit PageState(web::GlobalScope& scope) : scope_(scope) {}

  // Clicks and focus belong to input/, which sets these.
  struct Hooks {
    // Fires a click that takes after `cause`.
    std::function<void(dom::Element&, web::Event& cause)> click;
    // Returns false if the element cannot have the focus.
    std::function<bool(dom::Element&)> focus;
    std::function<dom::Element*()> focused;
  } hooks;

  // See FireFrameEvents.
  void FireInNextFrame(dom::Element& target, web::Event& event);
  void FireFrameEvents();

  // The open modal dialogs. All that is outside the last is inert.
  std::vector<dom::Element*> modal_dialogs;
  // The radio buttons of the page's document, by name.
  absl::flat_hash_map<std::string, absl::flat_hash_set<InputElement*>> radio_buttons;
  // Until some control has a `form` attribute, a form's controls are all inside it.
  bool has_seen_form_attribute = false;

  void Trace(script::Tracer& tracer) const override { tracer.Visit(modal_dialogs); }

 private:
  struct FrameEvent {
    script::Root<dom::Element> target;
    script::Root<web::Event> event;
  };

  web::GlobalScope& scope_;
  std::vector<FrameEvent> frame_events_;
};

}  // namespace forms
