#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/process.h"
#include "renderer_proc/loop/inbox.h"
#include "renderer_proc/threads/input_gate.h"

namespace proto {
class InputEvent;
}

namespace threads {

// One thing that the user did. The main thread turns it into several DOM events.
struct UserInput {
  enum class Kind { kMouseMove, kMouseDown, kMouseUp, kWheel, kKeyDown, kKeyUp, kFocus };
  using Answer = std::function<void(bool prevented)>;

  // For the trace: "mouse down", or "key 'a' up".
  std::string Describe() const;
  // Continuous input comes faster than frames do, so it is merged and waits for the next one.
  bool is_continuous() const { return kind == Kind::kMouseMove || kind == Kind::kWheel; }

  Kind kind = Kind::kMouseMove;
  base::TimePoint time;
  uint64_t interaction = 0;
  float x = 0;
  float y = 0;
  int click_count = 1;
  float wheel_delta = 0;
  std::string key;
  // For kFocus: which of the actions' selectors.
  uint32_t target = 0;
  // For a wheel whose scroll waits to hear whether a listener cancelled it.
  std::vector<Answer> answers;
};

// The input that the main thread has yet to handle, oldest first. Any thread may use it.
class InputQueue {
 public:
  // Returns whether the main thread must be told, which it need not be if it has yet to come for
  // earlier input.
  bool Push(UserInput input);
  // Everything up to the last discrete input. One task takes all that, so no frame can split a
  // click that waited behind a long task.
  std::vector<UserInput> PopForTask();
  // All that is ahead of the first discrete input.
  std::vector<UserInput> PopForFrame();
  // Whether input is waiting that no task is coming for.
  bool NeedsFrame() const;
  bool HasInput(bool includes_continuous) const;

  // Push through this, for the sake of a replay.
  InputGate& gate() { return gate_; }

 private:
  UserInput PopOldest();

  mutable InputGate gate_;
  mutable std::mutex mutex_;
  std::deque<UserInput> inputs_;
  size_t discrete_count_ = 0;
};

// The `event-trigger` thread: it turns input into tasks of the main thread, however busy that is.
class EventTriggerThread {
 public:
  // Both run on the main thread, as tasks of the user interaction source.
  struct Handlers {
    // When discrete input starts to wait.
    std::function<void()> discrete;
    // When continuous input starts to wait for a frame.
    std::function<void()> continuous;
  };

  // Each page has one of these, and they share the thread.
  explicit EventTriggerThread(base::TaskRunner& thread) : runner_(thread) {}

  // These may be called from any thread. Input that comes before there is a page is dropped.
  void Connect(std::shared_ptr<loop::Inbox> inbox, Handlers handlers);
  // `on_handled`, if given, is called on the main thread after the listeners.
  void PostInput(const proto::InputEvent& event, UserInput::Answer on_handled);

  InputQueue& queue() { return queue_; }

 private:
  void Trigger(UserInput input);

  base::TaskRunner& runner_;
  InputQueue queue_;
  std::shared_ptr<loop::Inbox> inbox_;
  Handlers handlers_;
};

}  // namespace threads
