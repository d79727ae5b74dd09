#include "base/real/usage_watch.h"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>
#include <mutex>
#include <set>

#include "base/os_thread.h"
#include "base/real/real_clock.h"
#include "base/strings.h"
#include "base/system_error.h"
#include "proto/settings.pb.h"

namespace base::real {
namespace {

// Of processor time. A process can fill some tens of megabytes in it.
constexpr timespec kPeriod = {.tv_nsec = Duration(20ms).count()};

std::mutex watches_mutex;
// A timer's signal may come after its watch has gone.
std::set<UsageWatch*>& Watches() {
  static auto& watches = *new std::set<UsageWatch*>;
  return watches;
}

}  // namespace

std::optional<Usage> ReadUsage(int pid) {
  clockid_t clock = {};
  timespec time = {};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return {};
  uint64_t size = 0;
  uint64_t resident = 0;
  uint64_t shared = 0;
  std::ifstream(StrCat("/proc/", pid, "/statm")) >> size >> resident >> shared;
  return Usage{std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec),
               (resident - shared) * getpagesize()};
}

UsageWatch::UsageWatch(const char* process_name, int pid, std::span<std::byte> trace_memory,
                       MemoryHandler on_memory)
    : pid_(pid), on_memory_(std::move(on_memory)) {
  if (trace_memory.empty() && !on_memory_) return;
  if (!trace_memory.empty()) {
    static const auto& clock = *new RealClock(proto::Settings::default_instance(), "");
    writer_.emplace(trace_memory, 0, clock, trace::ThreadIdentity{process_name, "usage", pid, pid},
                    false);
  }
  static const pid_t reading_thread = StartReadingThread();
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event._sigev_un._tid = reading_thread;
  event.sigev_signo = SIGRTMIN;
  event.sigev_value.sival_ptr = this;
  const std::lock_guard lock(watches_mutex);
  clockid_t processor_clock = {};
  errno = clock_getcpuclockid(pid, &processor_clock);
  RequireSystem(errno == 0 && timer_create(processor_clock, &event, &timer_) == 0,
                "watch the processor time of a process");
  const itimerspec times = {.it_interval = kPeriod, .it_value = kPeriod};
  timer_settime(timer_, 0, &times, nullptr);
  Watches().insert(this);
}

void UsageWatch::Finish() {
  const std::lock_guard lock(watches_mutex);
  if (Watches().erase(this) == 0) return;
  timer_delete(timer_);
  if (writer_) Read();
}

pid_t UsageWatch::StartReadingThread() {
  std::promise<pid_t> ready;
  std::future<pid_t> thread = ready.get_future();
  StartOsThread("usage", [ready = std::move(ready)]() mutable {
    sigset_t timers;
    sigemptyset(&timers);
    sigaddset(&timers, SIGRTMIN);
    pthread_sigmask(SIG_BLOCK, &timers, nullptr);
    ready.set_value(gettid());
    for (siginfo_t signal = {};;) {
      if (sigwaitinfo(&timers, &signal) < 0) continue;
      auto* watch = static_cast<UsageWatch*>(signal.si_value.sival_ptr);
      const std::lock_guard lock(watches_mutex);
      if (Watches().contains(watch)) watch->Read();
    }
  });
  return thread.get();
}

void UsageWatch::Read() {
  const std::optional<Usage> usage = ReadUsage(pid_);
  if (usage && on_memory_) on_memory_(usage->private_memory);
  if (!usage || !writer_) return;
  trace::Writer* const before = trace::Writer::Install(&*writer_);
  trace::Mark(trace::MarkKind::kResourceUse,
              {.id = static_cast<uint64_t>(usage->processor_time.count()),
               .count = static_cast<int64_t>(usage->private_memory)});
  trace::Writer::Install(before);
}

}  // namespace base::real
