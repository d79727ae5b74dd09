#include "renderer_proc/threads/event_trigger_thread.h"

#include <algorithm>
#include <iterator>

#include "base/strings.h"
#include "base/tape.h"
#include "proto/renderer.pb.h"

namespace threads {
namespace {

UserInput::Kind KindOf(const proto::InputEvent& event) {
  switch (event.type()) {
    case proto::InputEvent::MOUSE_DOWN:
      return UserInput::Kind::kMouseDown;
    case proto::InputEvent::MOUSE_UP:
      return UserInput::Kind::kMouseUp;
    case proto::InputEvent::WHEEL:
      return UserInput::Kind::kWheel;
    case proto::InputEvent::KEY_DOWN:
      return UserInput::Kind::kKeyDown;
    case proto::InputEvent::KEY_UP:
      return UserInput::Kind::kKeyUp;
    case proto::InputEvent::FOCUS:
      return UserInput::Kind::kFocus;
    default:
      return UserInput::Kind::kMouseMove;
  }
}

// After the input that the task was posted for. It also takes what follows in time.
std::string TaskNameOf(const UserInput& input) {
  if (input.is_continuous()) return base::StrCat("ask for a frame for a ", input.Describe());
  if (input.kind == UserInput::Kind::kKeyDown) return base::StrCat("key '", input.key, "'");
  return input.kind == UserInput::Kind::kMouseDown ? "click" : input.Describe();
}

bool CanMerge(const UserInput& older, const UserInput& newer) {
  return older.is_continuous() && older.kind == newer.kind &&
         older.answers.empty() == newer.answers.empty();
}

}  // namespace

std::string UserInput::Describe() const {
  switch (kind) {
    case Kind::kMouseMove:
      return "mouse move";
    case Kind::kMouseDown:
      return "mouse down";
    case Kind::kMouseUp:
      return "mouse up";
    case Kind::kWheel:
      return "wheel";
    case Kind::kKeyDown:
      return base::StrCat("key '", key, "' down");
    case Kind::kKeyUp:
      return base::StrCat("key '", key, "' up");
    case Kind::kFocus:
      break;
  }
  return "focus";
}

bool InputQueue::Push(UserInput input) {
  const std::lock_guard lock(mutex_);
  const bool is_news = input.is_continuous() ? inputs_.empty() : discrete_count_ == 0;
  if (!inputs_.empty() && CanMerge(inputs_.back(), input)) {
    // The newest position counts, and all of the scrolling.
    UserInput& older = inputs_.back();
    input.wheel_delta += older.wheel_delta;
    std::ranges::move(input.answers, std::back_inserter(older.answers));
    input.answers = std::move(older.answers);
    inputs_.pop_back();
  }
  if (!input.is_continuous()) ++discrete_count_;
  inputs_.push_back(std::move(input));
  return is_news;
}

UserInput InputQueue::PopOldest() {
  UserInput oldest = std::move(inputs_.front());
  inputs_.pop_front();
  oldest.time = base::Recall(oldest.time);
  oldest.x = base::RecallFloat(oldest.x);
  oldest.y = base::RecallFloat(oldest.y);
  if (!oldest.is_continuous()) --discrete_count_;
  return oldest;
}

std::vector<UserInput> InputQueue::PopForTask() {
  const InputGate::Look look(gate_);
  const std::lock_guard lock(mutex_);
  std::vector<UserInput> taken;
  while (discrete_count_ > 0) taken.push_back(PopOldest());
  return taken;
}

std::vector<UserInput> InputQueue::PopForFrame() {
  const InputGate::Look look(gate_);
  const std::lock_guard lock(mutex_);
  std::vector<UserInput> taken;
  while (!inputs_.empty() && inputs_.front().is_continuous()) taken.push_back(PopOldest());
  return taken;
}

bool InputQueue::NeedsFrame() const {
  const InputGate::Look look(gate_);
  const std::lock_guard lock(mutex_);
  return !inputs_.empty() && discrete_count_ == 0;
}

bool InputQueue::HasInput(bool includes_continuous) const {
  const InputGate::Look look(gate_);
  const std::lock_guard lock(mutex_);
  return includes_continuous ? !inputs_.empty() : discrete_count_ > 0;
}

void EventTriggerThread::Connect(std::shared_ptr<loop::Inbox> inbox, Handlers handlers) {
  runner_.Post("connect to the page",
               [this, inbox = std::move(inbox), handlers = std::move(handlers)] {
                 inbox_ = inbox;
                 handlers_ = handlers;
               });
}

void EventTriggerThread::PostInput(const proto::InputEvent& event, UserInput::Answer on_handled) {
  UserInput input = {.kind = KindOf(event),
                     .time = base::FromWire(event.time()),
                     .interaction = event.interaction(),
                     .x = event.x(),
                     .y = event.y(),
                     .click_count = std::max(1, static_cast<int>(event.click_count())),
                     .wheel_delta = event.wheel_delta(),
                     .key = event.key(),
                     .target = event.target()};
  if (on_handled) input.answers.push_back(std::move(on_handled));
  runner_.Post("input", [this, input = std::move(input)]() mutable {
    if (!inbox_) return;
    queue_.gate().Pass([this, passed = std::move(input)]() mutable { Trigger(std::move(passed)); });
  });
}

void EventTriggerThread::Trigger(UserInput input) {
  std::string name = TaskNameOf(input);
  const std::function<void()>& handler =
      input.is_continuous() ? handlers_.continuous : handlers_.discrete;
  if (queue_.Push(std::move(input))) {
    inbox_->Post(loop::TaskSource::kUserInteraction, std::move(name), handler);
  }
}

}  // namespace threads
