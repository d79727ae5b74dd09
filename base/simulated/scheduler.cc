#include "base/simulated/scheduler.h"

#include <algorithm>

#include "base/check.h"
#include "base/simulated/carrier.h"
#include "base/tape.h"

namespace base::simulated {
namespace {

void Await(sem_t& baton) {
  while (sem_wait(&baton) != 0) {
    // A signal interrupted the wait.
  }
}

}  // namespace

Scheduler::Thread::Thread(std::unique_ptr<trace::Writer> writer, double slowdown, Closure run_one)
    : writer_(std::move(writer)),
      slowdown_(slowdown),
      run_one_(std::move(run_one)),
      baton_(std::make_shared<sem_t>()) {
  sem_init(baton_.get(), 0, 0);
}

const Scheduler::Thread* Scheduler::current() const {
  return holder_os_thread_ == pthread_self() ? current_ : nullptr;
}

void Scheduler::AddTaskRunner(Thread& thread) {
  const std::lock_guard lock(mutex_);
  threads_.push_back(&thread);
}

void Scheduler::AddLoopThread(Thread& thread, const std::string& name, Closure body) {
  AddTaskRunner(thread);
  Closure run = [this, &thread, baton = thread.baton_, body = std::move(body)]() mutable {
    Await(*baton);
    holder_os_thread_ = pthread_self();
    if (!thread.ending_) trace::Writer::Install(thread.writer_.get());
    std::exchange(body, nullptr)();
    trace::Writer::Install(nullptr);
    thread.ended_ = true;
    Freeze(thread);
  };
  Carry(name, std::move(run), [this] { HandBatonTo(RunUntilBatonIsNeeded()); });
}

void Scheduler::Freeze(Thread& thread) {
  const std::lock_guard lock(mutex_);
  std::erase(threads_, &thread);
}

void Scheduler::End(Thread& thread) {
  if (thread.ended_ || std::exchange(thread.ending_, true)) return;
  Freeze(thread);
  const std::lock_guard lock(mutex_);
  threads_.insert(threads_.begin(), &thread);
  thread.busy_ = false;
  thread.due_ = next_turn_ = TimePoint();
}

void Scheduler::SetDue(Thread& thread, TimePoint due) {
  const std::lock_guard lock(mutex_);
  if (thread.ending_) return;
  thread.due_ = due;
  next_turn_ = std::min(next_turn_.load(), due);
  if (!current()) posted_from_outside_.notify_one();
}

bool Scheduler::Advance(Duration work) {
  if (in_task_runner()) {
    runner_ahead_ = runner_ahead_.load() + work;
    return false;
  }
  Thread& self = *holder_;
  if (&self == &root_ || self.ending_) return false;
  const Duration already_done = std::min(work, self.credit_);
  self.credit_ -= already_done;
  const TimePoint end = now_.load() + work - already_done;
  if (end < next_turn_.load()) {
    now_ = end;
    return false;
  }
  self.busy_ = true;
  SetDue(self, end);
  TakeTurns();
  return true;
}

void Scheduler::Block() {
  Check(!in_task_runner(), "a task runner's closure does not block");
  holder_->busy_ = false;
  holder_->credit_ = {};
  TakeTurns();
}

void Scheduler::Run(Goal goal) {
  Check(current() == &root_, "only the thread that made a world runs it");
  goal_ = std::move(goal);
  root_.due_ = goal_.limit;
  TakeTurns();
}

TimePoint Scheduler::TurnOf(const Thread& thread) const {
  const bool waits_for_quantum = thread.busy_ && holder_->busy_ && &thread != holder_;
  return waits_for_quantum ? std::max(thread.due_, quantum_end_) : thread.due_;
}

// Among equals the oldest thread goes first, and the root last.
Scheduler::Thread* Scheduler::FindNext() const {
  const auto first = std::ranges::min_element(
      threads_, {}, [this](const Thread* thread) { return TurnOf(*thread); });
  if (first == threads_.end() || (*first)->due_ == kNever) return nullptr;
  return TurnOf(**first) <= root_.due_ ? *first : nullptr;
}

// Runs task runners' closures until it is the turn of a thread that needs the baton.
Scheduler::Thread& Scheduler::RunUntilBatonIsNeeded() {
  while (!goal_.done || !goal_.done()) {
    std::unique_lock lock(mutex_);
    Thread* next = FindNext();
    while (!next && goal_.await_outside) {
      posted_from_outside_.wait(lock);
      next = FindNext();
    }
    if (!next) {
      if (root_.due_ != kNever) now_ = std::max(now_.load(), root_.due_);
      break;
    }
    now_ = std::max(now_.load(), TurnOf(*next));
    if (next->busy_) next->credit_ += now_.load() - next->due_;
    next->due_ = kNever;
    lock.unlock();
    if (!next->run_one_) return *next;
    RunClosure(*next);
  }
  return root_;
}

void Scheduler::RunClosure(Thread& runner) {
  current_ = &runner;
  const Tape::Pause not_the_holders_work;
  trace::Writer* const writer_before = trace::Writer::Install(runner.writer_.get());
  runner.run_one_();
  trace::Writer::Install(writer_before);
  runner_ahead_ = Duration::zero();
  current_ = holder_;
}

// Returns when it is the calling thread's turn again.
void Scheduler::TakeTurns() {
  Thread& self = *holder_;
  if (Thread& next = RunUntilBatonIsNeeded(); &next != &self) {
    const std::shared_ptr<sem_t> baton = self.baton_;
    HandBatonTo(next);
    Await(*baton);
    holder_os_thread_ = pthread_self();
  }
  if (self.ending_) trace::Writer::Install(nullptr);
  const std::lock_guard lock(mutex_);
  const Thread* next = FindNext();
  next_turn_ = next ? TurnOf(*next) : root_.due_;
}

void Scheduler::HandBatonTo(Thread& next) {
  const std::shared_ptr<sem_t> baton = next.baton_;
  holder_ = current_ = &next;
  quantum_end_ = now_.load() + kQuantum;
  next_turn_ = TimePoint();
  sem_post(baton.get());
}

}  // namespace base::simulated
