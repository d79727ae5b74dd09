#include "renderer_proc/hang_watch.h"

#include "proto/renderer.pb.h"
#include "proto/settings.pb.h"

namespace renderer {
namespace {

// Only script can be interrupted. After this long, the thread must be stuck elsewhere.
constexpr base::Duration kWaitForStack = std::chrono::seconds(1);

}  // namespace

HangWatch::HangWatch(web::Agent& agent)
    : agent_(agent),
      timeout_(agent.services().process.options().settings().hang().timeout()),
      alarm_(agent.services().timer_thread.runner().MakeAlarm("hang watch", [this] { Look(); })) {
  agent.loop().AddObserver(*this);
}

void HangWatch::WillRunTask(const loop::Task& task, base::TimePoint start) {
  task_ = &task;
  task_start_ = start;
  if (!is_alarm_set_ && !is_alarm_set_.exchange(true)) alarm_->Set(start + timeout_);
}

void HangWatch::DidRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/,
                           base::TimePoint /*end*/) {
  task_start_.store(base::kNever, std::memory_order_relaxed);
}

void HangWatch::Look() {
  if (has_asked_for_stack_) return Report("", "");
  // Cleared before looking, so that a task which starts meanwhile sets the alarm itself.
  is_alarm_set_ = false;
  const base::TimePoint start = task_start_;
  if (start == base::kNever) return;
  is_alarm_set_ = true;

  const base::TimePoint now = agent_.services().process.clock().Now();
  if (now - start < timeout_) return alarm_->Set(start + timeout_);
  has_asked_for_stack_ = true;
  alarm_->Set(now + kWaitForStack);
  agent_.Interrupt([this] { Report(task_->name, script::CurrentStack()); });
}

void HangWatch::Report(std::string task, std::string stack) {
  if (has_reported_.exchange(true)) return;
  proto::RendererToBrowser message;
  message.mutable_hung()->set_task(std::move(task));
  message.mutable_hung()->set_stack(std::move(stack));
  agent_.services().browser.Send("hung", message);
}

}  // namespace renderer
