#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/dom/element.h"
#include "renderer_proc/threads/event_trigger_thread.h"

namespace input {

// The main thread's end of the event-trigger thread's queue. One for each page.
class InputRouter : public script::Object {
 public:
  InputRouter(dom::Window& window, threads::EventTriggerThread& event_trigger,
              std::vector<std::string> target_selectors);

  void DispatchFrameAlignedInput();
  // The input whose events are being fired. May be null.
  const threads::UserInput* current() const { return current_; }
  const threads::InputQueue& queue() const { return queue_; }
  // HTML's "last activation timestamp": when the user last pressed a button or a key.
  std::optional<base::TimePoint> last_activation() const { return last_activation_; }

 private:
  void RunInputTask();
  void DidHandleInteraction(const threads::UserInput& input, const char* event,
                            base::TimePoint start);
  void RequestFrameIfNeeded();
  void Handle(const threads::UserInput& input);
  void FocusTarget(uint32_t index);

  dom::Window& window_;
  threads::InputQueue& queue_;
  std::vector<std::string> target_selectors_;
  const threads::UserInput* current_ = nullptr;
  std::optional<base::TimePoint> last_activation_;
};

// Fires one of the trusted events of the current input. It gets that input's time, and is reported
// to Event Timing. Returns false if it was cancelled.
bool FireUserEvent(dom::Element& target, web::Event& event);

}  // namespace input
