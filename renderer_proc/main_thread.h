#pragma once

#include <atomic>
#include <deque>
#include <list>
#include <mutex>

#include "base/process.h"
#include "renderer_proc/loop/event_loop.h"

namespace renderer {

// The renderer's main thread, which all its pages share: while one runs a task, the others wait.
//
// Simplified: an engine has one realm and belongs to one thread. So each page has a seat, which is
// a thread of its own called `main`, and only the seat whose turn it is runs. The turn passes
// between tasks, to the seat that has waited longest.
class MainThread {
 public:
  // Its page's loop waits through it, and has it as its last observer.
  class Seat final : public base::Waiter, public loop::TaskObserver {
   public:
    void Wait(base::TimePoint deadline) override;
    void Wake() override { thread_.load()->Wake(); }
    void WillRunTask(const loop::Task& task, base::TimePoint start) override;
    void DidRunTask(const loop::Task& task, base::TimePoint start, base::TimePoint end) override;

    explicit Seat(MainThread& main) : main_(main) {}
    // Lets Start choose this seat again. Call it on the thread that calls Start.
    void Vacate() { is_vacant_ = true; }

   private:
    friend class MainThread;
    void Run(base::Waiter& thread);
    void TakeTurn();
    void GiveUpTurn();

    MainThread& main_;
    std::atomic<base::Waiter*> thread_ = nullptr;
    bool is_vacant_ = false;
    bool is_in_task_ = false;
    absl::AnyInvocable<void(Seat&)> next_;  // Under main_.mutex_.
  };

  explicit MainThread(base::Process& process) : process_(process) {}

  // Runs `page` in its turn, on a vacant seat or a new one.
  void Start(absl::AnyInvocable<void(Seat&)> page);

 private:
  base::Process& process_;
  std::list<Seat> seats_;
  std::mutex mutex_;
  // The first has the turn.
  std::deque<Seat*> line_;
  std::atomic<bool> is_anyone_waiting_ = false;
};

}  // namespace renderer
