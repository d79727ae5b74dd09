#pragma once

#include <optional>
#include <string>

#include "renderer_proc/dom/element.h"

namespace web {
class FormData;
}

namespace forms {

struct SubmitEventInit : web::EventInit {
  dom::HtmlElement* submitter = nullptr;

  void ReadFrom(const script::Dictionary& options);
};

class SubmitEvent : public web::Event {
 public:
  static const script::Interface<SubmitEvent> kInterface;
  SubmitEvent(std::string type, const SubmitEventInit& init)
      : Event(std::move(type), init), submitter_(init.submitter) {}

  void Trace(script::Tracer& tracer) const override;

 private:
  dom::HtmlElement* submitter_;
};

struct FormDataEventInit : web::EventInit {
  script::Root<web::FormData> form_data;

  void ReadFrom(const script::Dictionary& options);
};

class FormDataEvent : public web::Event {
 public:
  static const script::Interface<FormDataEvent> kInterface;
  FormDataEvent(std::string type, const FormDataEventInit& init)
      : Event(std::move(type), init), form_data_(init.form_data) {}

  void Trace(script::Tracer& tracer) const override;

 private:
  web::FormData* form_data_;
};

struct ToggleEventInit : web::EventInit {
  std::string old_state;
  std::string new_state;

  void ReadFrom(const script::Dictionary& options);
};

class ToggleEvent : public web::Event {
 public:
  static const script::Interface<ToggleEvent> kInterface;
  static ToggleEvent& Between(std::string type, bool was_open, bool is_open,
                              const web::EventInit& init = {});
  ToggleEvent(std::string type, const ToggleEventInit& init)
      : Event(std::move(type), init), old_state_(init.old_state), new_state_(init.new_state) {}

 private:
  std::string old_state_;
  std::string new_state_;
};

// HTML's "toggle task tracker", a member of its element. Several changes in a row give one `toggle`
// event, from the first state to the last, in the place of the last.
class ToggleTaskTracker {
 public:
  void Queue(dom::Element& element, bool is_open);

 private:
  std::optional<bool> was_open_;  // While a task is queued.
  uint64_t newest_task_ = 0;
};

}  // namespace forms
