#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "renderer_proc/web/core/agent.h"

namespace renderer {

// Tells the browser when a page has been in one task for hang.timeout, and if that task then ends.
// It looks from the timer thread, and costs an ordinary task two stores.
class HangWatch : public loop::TaskObserver, public std::enable_shared_from_this<HangWatch> {
 public:
  // Watches until Stop, which must come before the agent's end.
  static std::shared_ptr<HangWatch> Start(web::Agent& agent);
  void Stop();

  void WillRunTask(const loop::Task& task, base::TimePoint start) override;
  void DidRunTask(const loop::Task& task, base::TimePoint start, base::TimePoint end) override;

 private:
  enum class State { kWatching, kAskedForStack, kReported };

  void Look();
  void ReportWithStack();
  void Report(std::string task, std::string stack);

  base::Duration timeout_{};
  std::unique_ptr<base::Alarm> alarm_;
  std::atomic<bool> is_alarm_set_ = false;
  std::atomic<base::TimePoint> task_start_ = base::kNever;
  const loop::Task* task_ = nullptr;  // The main thread's.

  std::mutex mutex_;
  web::Agent* agent_ = nullptr;
  std::atomic<State> state_ = State::kWatching;
};

}  // namespace renderer
