#include "renderer_proc/web/workers/worker_thread.h"

#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/core/memory_watch.h"
#include "renderer_proc/web/workers/worker_global_scope.h"

namespace web {

struct WorkerThread::Shared {
  // Returns false if the worker was terminated before it started.
  bool SetAgent(Agent* running) {
    const std::lock_guard lock(mutex);
    agent = running;
    return !is_terminated;
  }

  std::mutex mutex;
  Agent* agent = nullptr;
  bool is_terminated = false;
};

WorkerThread::WorkerThread(const Services& services, WorkerStart start)
    : shared_(std::make_shared<Shared>()) {
  const uint64_t number = ++services.agents.workers_started;
  auto run = [&services, page = services.agents.owner.lock(), number, shared = shared_,
              start = std::move(start), keep_alive = base::KeepAlive(services.process.activity())](
                 base::Waiter& waiter) mutable {
    Agent agent(services, waiter, services.agents.page_agent_number + number);
    const MemoryWatch memory_watch(agent);
    keep_alive = {};  // The loop has its own now.
    const std::function<void()> on_end = start.on_end;
    if (shared->SetAgent(&agent)) {
      StartWorkerScope(agent, std::move(start));
      agent.loop().Run();
    }
    shared->SetAgent(nullptr);
    on_end();
  };
  services.process.StartLoopThread("worker-" + std::to_string(number), std::move(run));
}

WorkerThread::~WorkerThread() {
  const std::lock_guard lock(shared_->mutex);
  shared_->is_terminated = true;
  if (shared_->agent) shared_->agent->Terminate();
}

}  // namespace web
