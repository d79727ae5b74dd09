#include "base/real/real_process.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <condition_variable>

#include "base/os_thread.h"
#include "base/queued_runner.h"
#include "base/trace_buffer.h"

namespace base::real {
namespace {

TimePoint RealNow() { return std::chrono::steady_clock::now(); }

void SleepUntil(std::condition_variable& woken, std::unique_lock<std::mutex>& lock,
                TimePoint deadline) {
  if (deadline == kNever) {
    woken.wait(lock);
  } else {
    woken.wait_until(lock, deadline);
  }
}

class ThreadRunner : public QueuedRunner {
 public:
  explicit ThreadRunner(Process& process)
      : QueuedRunner(process.activity()), clock_(process.clock()) {}

  [[noreturn]] void Run() {
    std::unique_lock lock(mutex());
    for (;;) {
      if (const TimePoint next = NextTime(); next <= RealNow()) {
        RunNext(lock);
        lock.unlock();
        clock_.Spend({});  // For cpu.slowdown.
        lock.lock();
      } else {
        SleepUntil(changed_, lock, next);
      }
    }
  }

 private:
  TimePoint ArrivalTime() const override { return RealNow(); }
  void DidChangeNextTime() override { changed_.notify_one(); }

  Clock& clock_;
  std::condition_variable changed_;
};

class ThreadWaiter : public Waiter {
 public:
  void Wait(TimePoint deadline) override {
    std::unique_lock lock(mutex_);
    while (!std::exchange(woken_, false) && RealNow() < deadline) {
      SleepUntil(changed_, lock, deadline);
    }
  }

  void Wake() override {
    {
      const std::lock_guard lock(mutex_);
      woken_ = true;
    }
    changed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
};

}  // namespace

RealProcess::RealProcess(std::string name, ProcessId id, proto::RunOptions options,
                         std::span<std::byte> trace_memory)
    : name_(std::move(name)), id_(id), options_(std::move(options)), trace_memory_(trace_memory) {
  // By default Linux wakes a sleeping thread up to 50 us late, to save power.
  prctl(PR_SET_TIMERSLACK, 1UL);
}

TaskRunner& RealProcess::StartTaskRunner(const std::string& thread_name) {
  auto runner = std::make_unique<ThreadRunner>(*this);
  StartThread(thread_name, [&runner = *runner] { runner.Run(); });
  const std::lock_guard lock(mutex_);
  return *runners_.emplace_back(std::move(runner));
}

Waiter& RealProcess::StartLoopThread(const std::string& thread_name,
                                     absl::AnyInvocable<void(Waiter&)> body) {
  auto waiter = std::make_unique<ThreadWaiter>();
  StartThread(thread_name, [&waiter = *waiter, body = std::move(body)]() mutable { body(waiter); });
  const std::lock_guard lock(mutex_);
  return *waiters_.emplace_back(std::move(waiter));
}

void RealProcess::StartThread(const std::string& thread_name, Closure body) {
  StartOsThread(thread_name, [this, thread_name, body = std::move(body)]() mutable {
    if (trace_memory_.empty()) return body();
    const auto limit = static_cast<size_t>(options_.settings().trace().limit());
    trace::Writer writer(trace_memory_.first(std::min(trace_memory_.size(), limit)), id_, clock(),
                         {name_, thread_name, getpid(), gettid()}, options_.record_work());
    trace::Writer::Install(&writer);
    body();
    trace::Writer::Install(nullptr);
  });
}

}  // namespace base::real
