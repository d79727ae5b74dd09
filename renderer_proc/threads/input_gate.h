#pragma once

#include <deque>
#include <limits>
#include <mutex>

#include "base/clock.h"
#include "base/task_runner.h"

namespace threads {

// The main thread looks into the input queue while another thread adds to it. This puts on the
// main thread's base::Tape how much input had come at each look, and in a replay lets in just that.
class InputGate {
 public:
  // For the main thread, before any input.
  void KeepToTape(const base::Clock& clock, base::Waiter& waiter);

  // For the event-trigger thread. Calls `push` now, or when it is its turn.
  void Pass(base::Closure push);

  // For the main thread. No input comes in while this lasts.
  class Look {
   public:
    explicit Look(InputGate& gate);
    Look(const Look&) = delete;
    Look& operator=(const Look&) = delete;
    ~Look();

   private:
    InputGate& gate_;
  };

 private:
  static constexpr int64_t kAll = std::numeric_limits<int64_t>::max();

  void OpenForNextLook();
  void LetIn();

  const base::Clock* clock_ = nullptr;
  base::Waiter* waiter_ = nullptr;
  std::mutex mutex_;
  std::deque<base::Closure> waiting_;
  int64_t passed_ = 0;
  int64_t allowed_ = kAll;
};

}  // namespace threads
