#include "browser_proc/action_player.h"

#include <algorithm>

#include "base/strings.h"
#include "base/trace.h"
#include "proto/settings.pb.h"

namespace browser {

using proto::Action;
using proto::InputEvent;
using Target = proto::Targets::Target;

ActionPlayer::ActionPlayer(base::Process& browser, base::TaskRunner& ui, const proto::RunPlan& plan,
                           Delegate& delegate)
    : clock_(browser.clock()),
      plan_(plan),
      delegate_(delegate),
      alarm_(ui.MakeAlarm("user input", [this] { PlayDueSteps(); })),
      pointer_x_(static_cast<float>(browser.options().settings().display().width()) / 2),
      pointer_y_(static_cast<float>(browser.options().settings().display().height()) / 2) {
  for (const Action& action : plan.actions()) {
    if (action.selector().empty()) continue;
    if (target_numbers_.try_emplace(action.selector(), selectors_.size()).second) {
      selectors_.push_back(action.selector());
    }
  }
}

void ActionPlayer::DidStartNavigation(base::TimePoint time) { Schedule(true, time); }

void ActionPlayer::DidLoad(base::TimePoint time) {
  if (!std::exchange(loaded_, true)) Schedule(false, time);
}

void ActionPlayer::Resume() {
  if (!resting_ || steps_.empty()) return;
  if (delegate_.CanTakeInput() && !delegate_.FindTargets()) return;
  held_until_ = clock_.Now();
  PlayDueSteps();
}

std::optional<std::string> ActionPlayer::PlayNow(const Action& action) {
  if (!action.selector().empty())
    return action.text() + ": only an actions file can use a selector";
  if (!stopped_) Play({&action, 0}, clock_.Now());
  return std::nullopt;
}

bool ActionPlayer::WillReload() const {
  return std::ranges::any_of(
      steps_, [](const auto& step) { return step.second.action->verb() == Action::RELOAD; });
}

void ActionPlayer::Stop() {
  stopped_ = true;
  alarm_->Cancel();
}

std::optional<std::string> ActionPlayer::FindStranded() const {
  if (!steps_.empty()) {
    const Action& held = *steps_.begin()->second.action;
    return base::StrCat(held.place(), ": the page drew no frame in which to find ",
                        held.selector());
  }
  const auto unplayed = std::ranges::find(plan_.actions(), false, &Action::from_navigation);
  if (loaded_ || unplayed == plan_.actions().end()) return std::nullopt;
  return base::StrCat(unplayed->place(), ": the load event never came; nav+ counts without it");
}

void ActionPlayer::Schedule(bool from_navigation, base::TimePoint origin) {
  for (const Action& action : plan_.actions()) {
    if (action.from_navigation() != from_navigation) continue;
    base::TimePoint time = origin + base::Duration(action.time());
    const base::Duration interval(action.key_interval());
    for (int key = 0; key < std::max(1, action.keys_size()); ++key) {
      steps_.emplace(time, Step{&action, key});
      if (time < base::kNever - interval) time += interval;
    }
  }
  PlayDueSteps();
}

void ActionPlayer::PlayDueSteps() {
  if (stopped_) return;
  for (; !steps_.empty(); steps_.erase(steps_.begin())) {
    const auto& [time, step] = *steps_.begin();
    if (time > clock_.Now()) {
      resting_ = false;
      return alarm_->Set(time);
    }
    if (step.action->verb() < Action::HIDE && !delegate_.CanTakeInput()) continue;
    if (step.needs_target()) {
      // Nobody can aim at a page that has not been drawn yet.
      if (!delegate_.FindTargets()) break;
      if (auto complaint = CheckTarget(*step.action)) return delegate_.ActionDidFail(*complaint);
    }
    Play(step, std::max(time, held_until_));
  }
  resting_ = true;
  delegate_.PlayerDidRest();
}

std::optional<std::string> ActionPlayer::CheckTarget(const Action& action) const {
  const std::string subject = base::StrCat(action.place(), ": ", action.selector());
  switch (delegate_.FindTargets()->targets(target_numbers_.at(action.selector())).state()) {
    case Target::FOUND:
      return std::nullopt;
    case Target::BAD_SELECTOR:
      return subject + " is not a valid selector";
    case Target::NOT_RENDERED:
      return subject + " matches an element that is not displayed in the page's last frame";
    default:
      return subject + " matches nothing in the page's last frame";
  }
}

void ActionPlayer::Play(const Step& step, base::TimePoint time) {
  const Action& action = *step.action;
  if (step.key_index == 0) trace::Mark(trace::MarkKind::kAction, {.detail = action.text()});
  if (step.needs_target()) Aim(action, time);

  switch (action.verb()) {
    case Action::CLICK:
      return Click(1, time);
    case Action::DOUBLE_CLICK:
      Click(1, time);
      return Click(2, time);
    case Action::TYPE:
    case Action::KEY: {
      InputEvent press = MakeEvent(InputEvent::KEY_DOWN, time);
      press.set_key(action.keys(step.key_index));
      return PressAndRelease(std::move(press), InputEvent::KEY_UP);
    }
    case Action::WHEEL: {
      InputEvent wheel = MakeEvent(InputEvent::WHEEL, time);
      wheel.set_wheel_delta(action.wheel_delta());
      return delegate_.SendInput(wheel);
    }
    case Action::MOVE:
      return;
    case Action::MOUSE_MOVE:
      return UseMouse(InputEvent::MOUSE_MOVE, action, time);
    case Action::MOUSE_DOWN:
      return UseMouse(InputEvent::MOUSE_DOWN, action, time);
    case Action::MOUSE_UP:
      return UseMouse(InputEvent::MOUSE_UP, action, time);
    default:
      return delegate_.Perform(action);
  }
}

void ActionPlayer::UseMouse(InputEvent::Type type, const Action& action, base::TimePoint time) {
  pointer_x_ = action.x();
  pointer_y_ = action.y();
  InputEvent event = MakeEvent(type, time);
  if (type == InputEvent::MOUSE_DOWN) ++interactions_;
  if (type != InputEvent::MOUSE_MOVE) event.set_interaction(interactions_);
  delegate_.SendInput(event);
}

// Typing focuses its target. All else moves the pointer there.
void ActionPlayer::Aim(const Action& action, base::TimePoint time) {
  const int number = target_numbers_.at(action.selector());
  if (action.verb() == Action::TYPE) {
    InputEvent focus = MakeEvent(InputEvent::FOCUS, time);
    focus.set_target(number);
    return delegate_.SendInput(focus);
  }
  const Target& target = delegate_.FindTargets()->targets(number);
  pointer_x_ = target.x();
  pointer_y_ = target.y();
  delegate_.SendInput(MakeEvent(InputEvent::MOUSE_MOVE, time));
}

void ActionPlayer::Click(int count, base::TimePoint time) {
  InputEvent press = MakeEvent(InputEvent::MOUSE_DOWN, time);
  press.set_click_count(count);
  PressAndRelease(std::move(press), InputEvent::MOUSE_UP);
}

InputEvent ActionPlayer::MakeEvent(InputEvent::Type type, base::TimePoint time) const {
  InputEvent event;
  event.set_type(type);
  event.set_time(base::ToWire(time));
  event.set_x(pointer_x_);
  event.set_y(pointer_y_);
  return event;
}

void ActionPlayer::PressAndRelease(InputEvent event, InputEvent::Type release) {
  event.set_interaction(++interactions_);
  delegate_.SendInput(event);
  event.set_type(release);
  delegate_.SendInput(event);
}

}  // namespace browser
