#pragma once

#include <functional>
#include <mutex>
#include <random>
#include <vector>

#include "base/tape.h"
#include "renderer_proc/loop/event_loop.h"
#include "renderer_proc/threads/timer_thread.h"
#include "renderer_proc/web/core/services.h"
#include "script/engine.h"

namespace web {

// HTML's name for a thread that runs script: one engine and one event loop. The page has one, and
// each worker another. Make it on its own thread, then its global object, then run its loop.
class Agent final : private script::Host, private loop::EventLoop::Delegate {
 public:
  // How this kind of global finds modules.
  struct ModuleHooks {
    std::function<void(const script::DynamicImport&)> load_imported_module;
    std::function<void(const script::Value& meta, const std::string& url)> finalize_import_meta;
  };

  // `number` is the same in every run. It sets apart the agents' random numbers and their tapes.
  Agent(const Services& services, base::Waiter& waiter, uint64_t number);
  ~Agent() override;

  const Services& services() const { return services_; }
  loop::EventLoop& loop() { return loop_; }
  std::mt19937_64& random() { return random_; }
  void SetModuleHooks(ModuleHooks hooks) { module_hooks_ = std::move(hooks); }
  // Replaces HTML's way with unhandled rejections.
  using RejectionTracker = std::function<void(const script::Promise&, bool is_handled)>;
  void SetRejectionTracker(RejectionTracker tracker) { rejection_tracker_ = std::move(tracker); }
  base::Waiter& waiter() const { return waiter_; }

  // These may be called from any thread.
  // Has `steps` run in the middle of whatever script runs next. They may throw script::Terminated.
  void Interrupt(base::Closure steps);
  // Stops the loop, and the script that is running.
  void Terminate();

 private:
  base::Duration SystemUtcEpochTime() override;
  void HandleInterrupt() override;
  void TrackPromiseRejection(const script::Promise& promise, Rejection operation) override;
  void EnqueueFinalizationRegistryCleanup(const script::Value& cleanup) override;
  void LoadImportedModule(const script::DynamicImport& import) override;
  void FinalizeImportMeta(const script::Value& meta, const std::string& module_url) override;

  void ReportException(const script::Exception& exception) override;
  void NotifyAboutRejectedPromises() override;

  const Services& services_;
  base::Waiter& waiter_;
  base::Tape tape_;
  script::Engine engine_;
  loop::EventLoop loop_;
  threads::TimerThread::Watch timer_watch_;
  std::mt19937_64 random_;
  ModuleHooks module_hooks_;
  RejectionTracker rejection_tracker_;

  std::mutex interrupts_mutex_;
  std::vector<base::Closure> interrupts_;
};

}  // namespace web
