#include "renderer_proc/hang_watch.h"

#include "proto/renderer.pb.h"
#include "proto/settings.pb.h"

namespace renderer {
namespace {

// Only script can be interrupted. After this long, the thread must be stuck elsewhere.
constexpr base::Duration kWaitForStack = std::chrono::seconds(1);

}  // namespace

std::shared_ptr<HangWatch> HangWatch::Start(web::Agent& agent) {
  auto watch = std::make_shared<HangWatch>();
  const web::Services& services = agent.services();
  watch->agent_ = &agent;
  watch->timeout_ = base::Duration(services.process.options().settings().hang().timeout());
  watch->alarm_ = services.timer_thread.runner().MakeAlarm("hang watch",
                                                           [self = watch.get()] { self->Look(); });
  agent.loop().AddObserver(*watch);
  return watch;
}

void HangWatch::Stop() {
  std::unique_lock lock(mutex_);
  base::TaskRunner& timer_thread = std::exchange(agent_, nullptr)->services().timer_thread.runner();
  lock.unlock();
  // An alarm is destroyed on its own thread.
  timer_thread.Post("forget a page", [self = shared_from_this()] { self->alarm_.reset(); });
}

void HangWatch::WillRunTask(const loop::Task& task, base::TimePoint start) {
  task_ = &task;
  task_start_ = start;
  if (!is_alarm_set_ && !is_alarm_set_.exchange(true)) alarm_->Set(start + timeout_);
}

void HangWatch::DidRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/,
                           base::TimePoint /*end*/) {
  task_start_ = base::kNever;
  if (state_ == State::kWatching) return;
  const std::lock_guard lock(mutex_);
  is_alarm_set_ = false;
  if (state_.exchange(State::kWatching) != State::kReported) return;
  proto::RendererToBrowser message;
  message.mutable_recovered();
  agent_->services().browser.Send("recovered", message);
}

void HangWatch::Look() {
  const std::lock_guard lock(mutex_);
  if (!agent_ || state_ == State::kReported) return;
  if (state_ == State::kAskedForStack) return Report("", "");
  // Cleared before looking, so that a task which starts meanwhile sets the alarm itself.
  is_alarm_set_ = false;
  const base::TimePoint start = task_start_;
  if (start == base::kNever) return;
  is_alarm_set_ = true;

  const base::TimePoint now = agent_->services().process.clock().Now();
  if (now - start < timeout_) return alarm_->Set(start + timeout_);
  state_ = State::kAskedForStack;
  if (task_start_.load() != start) {
    // It ended just now, too soon to see the new state.
    state_ = State::kWatching;
    return alarm_->Set(now);
  }
  alarm_->Set(now + kWaitForStack);
  agent_->Interrupt([this] { ReportWithStack(); });
}

void HangWatch::ReportWithStack() {
  std::string stack = script::CurrentStack();
  const std::lock_guard lock(mutex_);
  if (state_ == State::kAskedForStack) Report(task_->name, std::move(stack));
}

void HangWatch::Report(std::string task, std::string stack) {
  state_ = State::kReported;
  proto::RendererToBrowser message;
  message.mutable_hung()->set_task(std::move(task));
  message.mutable_hung()->set_stack(std::move(stack));
  agent_->services().browser.Send("hung", message);
}

}  // namespace renderer
