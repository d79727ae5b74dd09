#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

namespace base {

// Counts what is outstanding in one process, on any thread. At zero the process is idle.
class Activity {
 public:
  bool idle() const { return count_ == 0; }

  // Calls `attempt` on whichever thread next finds the process idle, and again on each later
  // occasion until it returns true.
  void WhenIdle(std::function<bool()> attempt);

 private:
  friend class KeepAlive;
  void Release();
  void AttemptIfIdle();

  std::atomic<int> count_ = 0;
  std::atomic<bool> watched_ = false;
  std::recursive_mutex mutex_;
  std::function<bool()> attempt_;
};

// While one of these is held, the run does not end.
class KeepAlive {
 public:
  KeepAlive() = default;
  explicit KeepAlive(Activity& activity) : activity_(&activity) { ++activity.count_; }
  KeepAlive(KeepAlive&& other) noexcept : activity_(std::exchange(other.activity_, nullptr)) {}
  KeepAlive& operator=(KeepAlive other) noexcept {
    std::swap(activity_, other.activity_);
    return *this;
  }
  ~KeepAlive() {
    if (activity_) activity_->Release();
  }

  explicit operator bool() const { return activity_ != nullptr; }

 private:
  Activity* activity_ = nullptr;
};

}  // namespace base
