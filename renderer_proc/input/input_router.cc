#include "renderer_proc/input/input_router.h"

#include "base/auto_reset.h"
#include "renderer_proc/css/queries.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/input/focus.h"
#include "renderer_proc/input/keyboard.h"
#include "renderer_proc/input/mouse.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/timing/hooks.h"

namespace input {
namespace {

using Kind = threads::UserInput::Kind;

// What the trace calls a discrete input. Null for one that is no interaction.
const char* InteractionEventOf(Kind kind) {
  switch (kind) {
    case Kind::kMouseDown:
      return "pointerdown";
    case Kind::kMouseUp:
      return "click";
    case Kind::kKeyDown:
      return "keydown";
    case Kind::kKeyUp:
      return "keyup";
    default:
      return nullptr;
  }
}

}  // namespace

InputRouter::InputRouter(dom::Window& window, threads::EventTriggerThread& event_trigger,
                         std::vector<std::string> target_selectors)
    : window_(window),
      queue_(event_trigger.queue()),
      target_selectors_(std::move(target_selectors)) {
  queue_.gate().KeepToTape(window.clock(), window.agent().waiter());
  event_trigger.Connect(window.loop().inbox(), {.discrete = [this] { RunInputTask(); },
                                                .continuous = [this] { RequestFrameIfNeeded(); }});
}

void InputRouter::DispatchFrameAlignedInput() {
  // Input that comes meanwhile waits for the next frame, or slow listeners could hold this one up.
  for (const threads::UserInput& input : queue_.PopForFrame()) Handle(input);
}

void InputRouter::RunInputTask() {
  for (const threads::UserInput& input : queue_.PopForTask()) {
    const base::TimePoint start = window_.clock().Now();
    Handle(input);
    if (const char* event = InteractionEventOf(input.kind))
      DidHandleInteraction(input, event, start);
  }
  RequestFrameIfNeeded();  // For the moves that came after those.
}

void InputRouter::DidHandleInteraction(const threads::UserInput& input, const char* event,
                                       base::TimePoint start) {
  loop::EventLoop& loop = window_.loop();
  loop.DidHandleDiscreteInput();
  trace::Mark(trace::MarkKind::kInputHandled,
              {.name = event,
               .detail = loop.scheduler().is_frame_pending() ? "frame" : "",
               .id = input.interaction,
               .other_time = input.time,
               .count = base::ToWire(start)});
}

// Simplified: Chromium's compositor asks for the frame itself, and gives up on it after 5 s.
void InputRouter::RequestFrameIfNeeded() {
  if (queue_.NeedsFrame()) window_.loop().RequestFrame();
}

void InputRouter::Handle(const threads::UserInput& input) {
  const base::AutoReset handling(current_, &input);
  const trace::Slice step(trace::Category::kStep, input.Describe());
  if (input.kind == Kind::kMouseDown || (input.kind == Kind::kKeyDown && input.key != "Escape")) {
    last_activation_ = window_.clock().Now();
  }
  const Point point = {input.x, input.y};
  switch (input.kind) {
    case Kind::kMouseMove:
      return window_.Get<Mouse>().Move(point);
    case Kind::kMouseDown:
      return window_.Get<Mouse>().Press(point, input.click_count);
    case Kind::kMouseUp:
      return window_.Get<Mouse>().Release(point, input.click_count);
    case Kind::kKeyDown:
      return PressKey(window_, input.key);
    case Kind::kKeyUp:
      return ReleaseKey(window_, input.key);
    case Kind::kFocus:
      return FocusTarget(input.target);
    case Kind::kWheel:
      break;
  }
  const bool scrolls = window_.Get<Mouse>().Wheel(point, input.wheel_delta, !input.answers.empty());
  for (const threads::UserInput::Answer& answer : input.answers) answer(!scrolls);
}

// As a script's call of focus(), so microtasks wait until all its events have been fired.
void InputRouter::FocusTarget(uint32_t index) {
  if (index >= target_selectors_.size()) return;
  const std::string& selector = target_selectors_[index];
  window_.loop().RunScript("focus", selector, [&](const base::JsLane& /*lane*/) {
    dom::Element* element = css::QuerySelector(window_.document(), selector);
    if (element) window_.Get<Focus>().Request(*element);
  });
}

bool FireUserEvent(dom::Element& target, web::Event& event) {
  dom::Window& window = target.window();
  const threads::UserInput* input = window.Find<InputRouter>()->current();
  if (!input) return target.Fire(event);
  event.set_time(input->time);
  const base::TimePoint start = window.clock().Now();
  const bool proceeds = target.Fire(event);
  web::ReportEventTiming(window, {.type = event.type(),
                                  .target = &target,
                                  .time = input->time,
                                  .processing_start = start,
                                  .processing_end = window.clock().Now(),
                                  .interaction = input->interaction,
                                  .cancelable = event.cancelable()});
  return proceeds;
}

}  // namespace input
