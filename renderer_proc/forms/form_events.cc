#include "renderer_proc/forms/form_events.h"

#include "renderer_proc/dom/window.h"
#include "renderer_proc/web/file/form_data.h"
#include "script/bindings.h"

namespace forms {

void SubmitEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("submitter", submitter);
}

void SubmitEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(submitter_);
}

const script::Interface<SubmitEvent> SubmitEvent::kInterface(
    "SubmitEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<SubmitEvent, std::string, SubmitEventInit>();
      members.Field("submitter", &SubmitEvent::submitter_);
    });

void FormDataEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  form_data = options.Get("formData").As<script::Root<web::FormData>>();
}

void FormDataEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(form_data_);
}

const script::Interface<FormDataEvent> FormDataEvent::kInterface(
    "FormDataEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<FormDataEvent, std::string, FormDataEventInit>();
      members.Field("formData", &FormDataEvent::form_data_);
    });

void ToggleEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("newState", new_state);
  options.Read("oldState", old_state);
}

ToggleEvent& ToggleEvent::Between(std::string type, bool was_open, bool is_open,
                                  const web::EventInit& init) {
  const auto name = [](bool open) { return open ? "open" : "closed"; };
  return script::New<ToggleEvent>(std::move(type),
                                  ToggleEventInit{init, name(was_open), name(is_open)});
}

const script::Interface<ToggleEvent> ToggleEvent::kInterface(
    "ToggleEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<ToggleEvent, std::string, ToggleEventInit>();
      members.Field("oldState", &ToggleEvent::old_state_);
      members.Field("newState", &ToggleEvent::new_state_);
    });

void ToggleTaskTracker::Queue(dom::Element& element, bool is_open) {
  if (!was_open_) was_open_ = !is_open;
  element.window().loop().QueueTask(
      loop::TaskSource::kDomManipulation, "toggle",
      [this, element = script::Root(element), is_open, task = ++newest_task_] {
        if (task != newest_task_) return;
        element->Fire(ToggleEvent::Between("toggle", *std::exchange(was_open_, {}), is_open));
      });
}

}  // namespace forms
