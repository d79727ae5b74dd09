#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "renderer_proc/web/core/agent.h"

namespace renderer {

// Tells the browser when the main thread has been in one task for hang.timeout. It looks from the
// timer thread, and costs an ordinary task two stores.
class HangWatch : public loop::TaskObserver {
 public:
  // Both must live as long as the process.
  explicit HangWatch(web::Agent& agent);

  void WillRunTask(const loop::Task& task, base::TimePoint start) override;
  void DidRunTask(const loop::Task& task, base::TimePoint start, base::TimePoint end) override;

 private:
  void Look();
  void Report(std::string task, std::string stack);

  web::Agent& agent_;
  const base::Duration timeout_;
  std::unique_ptr<base::Alarm> alarm_;
  std::atomic<bool> is_alarm_set_ = false;
  std::atomic<base::TimePoint> task_start_ = base::kNever;
  std::atomic<bool> has_reported_ = false;
  bool has_asked_for_stack_ = false;  // The timer thread's.
  const loop::Task* task_ = nullptr;  // The main thread's.
};

}  // namespace renderer
