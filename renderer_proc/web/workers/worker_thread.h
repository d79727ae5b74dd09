#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "renderer_proc/web/fetch/resource.h"
#include "renderer_proc/web/messaging/message_pipe.h"
#include "script/exception.h"

namespace web {

class Agent;
struct Services;

// What went wrong in a worker, as text, since no value can leave its thread.
struct WorkerError {
  // Empty if its script could not be loaded.
  std::string message;
  script::Location location;
  std::string for_console;
};

// All that a worker's thread starts from.
struct WorkerStart {
  enum class Kind { kDedicated, kShared };
  Kind kind = Kind::kDedicated;
  bool is_module = false;
  std::string name;
  // A shared worker has no owner to fetch it, and is given only the URL.
  Resource script;
  base::TimePoint time_origin;
  // A shared worker's messages are its connections.
  PipeEnd pipe;
  // These are called on the worker's thread.
  std::function<void()> on_script_run;
  std::function<void(WorkerError)> on_error;
  std::function<void()> on_end;
};

// A `worker-N` thread, with an engine and an event loop of its own.
class WorkerThread {
 public:
  // Its owner's end: destroying it terminates the worker.
  WorkerThread(const Services& services, WorkerStart start);
  WorkerThread(const WorkerThread&) = delete;
  WorkerThread& operator=(const WorkerThread&) = delete;
  ~WorkerThread();

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace web
