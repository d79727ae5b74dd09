#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "base/process.h"
#include "renderer_proc/loop/task.h"

namespace loop {

// How another thread gives an event loop a task. Hold it by shared_ptr: it outlives the loop, and
// then drops what it is given.
class Inbox {
 public:
  struct Arrival {
    Task task;
    base::TimePoint time;
  };

  Inbox(base::Process& process, base::Waiter& waiter) : process_(process), waiter_(waiter) {}

  // `steps` is made on the calling thread, so it must hold no script::Value or script::Root.
  void Post(TaskSource source, std::string name, base::Closure steps);

  // Ends the loop's EventLoop::BlockUntil wait, so that it tests its condition again.
  void Wake() { waiter_.Wake(); }

  // For the loop, which must be keeping the run alive.
  bool empty() const { return empty_; }
  void TakeAll(std::vector<Arrival>& arrivals);
  void Close();

 private:
  base::Process& process_;
  base::Waiter& waiter_;
  std::mutex mutex_;
  std::vector<Arrival> arrivals_;
  base::KeepAlive keep_alive_;
  std::atomic<bool> empty_ = true;
  bool closed_ = false;
};

}  // namespace loop
