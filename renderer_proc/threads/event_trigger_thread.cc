#include "renderer_proc/threads/event_trigger_thread.h"

#include <algorithm>
#include <iterator>

#include "base/strings.h"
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

std::string TaskNameOf(const UserInput& input) {
  switch (input.kind) {
    case UserInput::Kind::kMouseMove:
      return "ask for a frame for mousemove";
    case UserInput::Kind::kWheel:
      return "ask for a frame for wheel";
    case UserInput::Kind::kMouseDown:
      return "mousedown";
    case UserInput::Kind::kMouseUp:
      return "mouseup and click";
    case UserInput::Kind::kKeyDown:
      return base::StrCat("keydown '", input.key, "'");
    case UserInput::Kind::kKeyUp:
      return base::StrCat("keyup '", input.key, "'");
    case UserInput::Kind::kFocus:
      break;
  }
  return "focus";
}

bool CanMerge(const UserInput& older, const UserInput& newer) {
  return older.is_continuous() && older.kind == newer.kind &&
         older.answers.empty() == newer.answers.empty();
}

}  // namespace

bool InputQueue::Push(UserInput input) {
  const std::lock_guard lock(mutex_);
  const bool merges = !inputs_.empty() && CanMerge(inputs_.back(), input);
  if (merges) {
    // The newest position counts, and all of the scrolling.
    UserInput& older = inputs_.back();
    input.wheel_delta += older.wheel_delta;
    std::ranges::move(input.answers, std::back_inserter(older.answers));
    input.answers = std::move(older.answers);
    inputs_.pop_back();
  }
  discrete_count_ += !input.is_continuous();
  inputs_.push_back(std::move(input));
  return !merges;
}

std::optional<UserInput> InputQueue::Pop() {
  const std::lock_guard lock(mutex_);
  if (inputs_.empty()) return std::nullopt;
  std::optional<UserInput> oldest = std::move(inputs_.front());
  inputs_.pop_front();
  discrete_count_ -= !oldest->is_continuous();
  return oldest;
}

std::vector<UserInput> InputQueue::PopContinuous() {
  const std::lock_guard lock(mutex_);
  std::vector<UserInput> taken;
  for (; !inputs_.empty() && inputs_.front().is_continuous(); inputs_.pop_front()) {
    taken.push_back(std::move(inputs_.front()));
  }
  return taken;
}

bool InputQueue::NeedsFrame() const {
  const std::lock_guard lock(mutex_);
  return !inputs_.empty() && discrete_count_ == 0;
}

EventTriggerThread::EventTriggerThread(base::Process& process)
    : runner_(process.StartTaskRunner("event-trigger")) {}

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
  runner_.Post("input", [this, input = std::move(input)]() mutable { Trigger(std::move(input)); });
}

void EventTriggerThread::Trigger(UserInput input) {
  if (!inbox_) return;
  std::string name = TaskNameOf(input);
  const std::function<void()>& handler =
      input.is_continuous() ? handlers_.continuous : handlers_.discrete;
  if (queue_.Push(std::move(input))) {
    inbox_->Post(loop::TaskSource::kUserInteraction, std::move(name), handler);
  }
}

}  // namespace threads
