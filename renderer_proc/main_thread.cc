#include "renderer_proc/main_thread.h"

#include <algorithm>

namespace renderer {

void MainThread::Start(absl::AnyInvocable<void(Seat&)> page) {
  const auto vacant = std::ranges::find(seats_, true, &Seat::is_vacant_);
  const bool is_new = vacant == seats_.end();
  Seat& seat = is_new ? seats_.emplace_back(*this) : *vacant;
  seat.is_vacant_ = false;
  {
    const std::lock_guard lock(mutex_);
    seat.next_ = std::move(page);
  }
  if (!is_new) return seat.Wake();
  process_.StartLoopThread("main", [&seat](base::Waiter& thread) { seat.Run(thread); });
}

// A seat's thread never ends, as that would free its caches out of turn.
void MainThread::Seat::Run(base::Waiter& thread) {
  thread_ = &thread;
  for (;;) {
    std::unique_lock lock(main_.mutex_);
    absl::AnyInvocable<void(Seat&)> page = std::exchange(next_, nullptr);
    lock.unlock();
    if (!page) {
      thread.Wait();
      continue;
    }
    TakeTurn();
    is_in_task_ = false;
    page(*this);
    GiveUpTurn();
  }
}

// A task that blocks, as alert() does, keeps the turn.
void MainThread::Seat::Wait(base::TimePoint deadline) {
  if (!is_in_task_) GiveUpTurn();
  thread_.load()->Wait(deadline);
  if (!is_in_task_) TakeTurn();
}

void MainThread::Seat::WillRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/) {
  is_in_task_ = true;
}

void MainThread::Seat::DidRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/,
                                  base::TimePoint /*end*/) {
  is_in_task_ = false;
  if (!main_.is_anyone_waiting_) return;
  GiveUpTurn();
  TakeTurn();
}

// This may swallow a Wake, but the loop looks for work before it next sleeps.
void MainThread::Seat::TakeTurn() {
  std::unique_lock lock(main_.mutex_);
  main_.line_.push_back(this);
  if (main_.line_.size() == 1) return;
  main_.is_anyone_waiting_ = true;
  const base::KeepAlive waiting(main_.process_.activity());
  while (main_.line_.front() != this) {
    lock.unlock();
    thread_.load()->Wait();
    lock.lock();
  }
  lock.unlock();
}

void MainThread::Seat::GiveUpTurn() {
  std::unique_lock lock(main_.mutex_);
  std::erase(main_.line_, this);
  main_.is_anyone_waiting_ = main_.line_.size() > 1;
  Seat* next = main_.line_.empty() ? nullptr : main_.line_.front();
  lock.unlock();
  if (next) next->Wake();
}

}  // namespace renderer
