#pragma once

#include "renderer_proc/web/workers/worker_thread.h"

namespace web {

// On the worker's thread: makes its global object, and queues the task that runs its script.
void StartWorkerScope(Agent& agent, WorkerStart start);

}  // namespace web
