#include "base/simulated/carrier.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

#include "base/os_thread.h"

namespace base::simulated {
namespace {

struct Job {
  Closure body;
  Closure done;
};

struct IdleThread {
  std::condition_variable has_job;
  Job job;
};

struct Pool {
  std::mutex mutex;
  std::multimap<std::string, IdleThread*> idle;
};

// Never destroyed, as its threads outlive main.
Pool& ThePool() {
  static Pool& pool = *new Pool;
  return pool;
}

[[noreturn]] void Serve(const std::string& kind, Job job) {
  for (IdleThread self;;) {
    std::exchange(job.body, nullptr)();
    std::unique_lock lock(ThePool().mutex);
    ThePool().idle.emplace(kind, &self);
    lock.unlock();
    std::exchange(job.done, nullptr)();
    lock.lock();
    self.has_job.wait(lock, [&self] { return self.job.body != nullptr; });
    job = std::exchange(self.job, {});
  }
}

}  // namespace

void Carry(const std::string& thread_name, Closure body, Closure done) {
  const std::string kind = thread_name.substr(0, thread_name.find('-'));  // As in "worker-2".
  Job job = {std::move(body), std::move(done)};
  const std::lock_guard lock(ThePool().mutex);
  if (const auto entry = ThePool().idle.extract(kind)) {
    entry.mapped()->job = std::move(job);
    return entry.mapped()->has_job.notify_one();
  }
  StartOsThread(kind, [kind, job = std::move(job)]() mutable { Serve(kind, std::move(job)); });
}

}  // namespace base::simulated
