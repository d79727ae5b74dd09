#include "renderer_proc/web/core/agent.h"

#include "proto/settings.pb.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/core/rejected_promises.h"
#include "script/call_meter.h"
#include "script/module.h"
#include "script/native.h"
#include "script/steps.h"

namespace web {
namespace {

std::mt19937_64 MakeRandom(const proto::RunOptions& options, uint64_t agent_number) {
  if (!options.has_seed()) return std::mt19937_64(base::RandomSeed());
  // An odd constant far from small seeds, so that agent 1 of one seed is not agent 0 of the next.
  constexpr uint64_t kAgentStride = 0x9E3779B97F4A7C15;
  return std::mt19937_64(options.seed() + agent_number * kAgentStride);
}

// The engine's own generator cannot be seeded.
void ReplaceMathRandom(std::mt19937_64 generator) {
  const auto random = [state = std::make_shared<std::mt19937_64>(generator)] {
    return static_cast<double>((*state)() >> 11) * 0x1p-53;
  };
  script::Global().Get("Math").Define("random", script::NewFunction("random", random),
                                      {.writable = true, .enumerable = false});
}

}  // namespace

Agent::Agent(const Services& services, base::Waiter& waiter, uint64_t number)
    : services_(services),
      waiter_(waiter),
      tape_(services.process.options(), number),
      engine_(*this),
      loop_(services.process, waiter, engine_.microtasks()),
      timer_watch_(services.timer_thread, loop_.delayed_tasks()),
      random_(MakeRandom(services.process.options(), number)) {
  loop_.set_delegate(*this);
  base::Clock& clock = services.process.clock();
  const proto::RunOptions& options = services.process.options();
  clock.SetPollRequester([this] { engine_.RequestInterrupt(); });
  script::SetCallMeter([&clock, cost = base::Duration(options.settings().cost().dom_call())](
                           int calls) { clock.Spend(calls * cost); });
  if (options.record_steps()) script::RecordSteps();
  if (options.has_seed() || base::Tape::Current()) ReplaceMathRandom(std::mt19937_64(random_()));
}

Agent::~Agent() {
  services_.process.clock().SetPollRequester(nullptr);
  script::SetCallMeter(nullptr);
  // Objects go while the loop is still there for their destructors.
  engine_.DestroyObjects();
}

void Agent::Interrupt(base::Closure steps) {
  const std::lock_guard lock(interrupts_mutex_);
  interrupts_.push_back(std::move(steps));
  engine_.RequestInterrupt();
}

void Agent::Terminate() {
  loop_.Stop();
  Interrupt([] { throw script::Terminated(); });
}

void Agent::HandleInterrupt() {
  services_.process.clock().Poll();
  std::vector<base::Closure> interrupts;
  {
    const std::lock_guard lock(interrupts_mutex_);
    interrupts.swap(interrupts_);
  }
  for (base::Closure& steps : interrupts) steps();
}

base::Duration Agent::SystemUtcEpochTime() {
  base::Clock& clock = services_.process.clock();
  clock.Spend(base::Duration(services_.process.options().settings().cost().clock_read()));
  return clock.SinceUnixEpoch();
}

void Agent::TrackPromiseRejection(const script::Promise& promise, Rejection operation) {
  if (rejection_tracker_) return rejection_tracker_(promise, operation == Rejection::kHandle);
  auto& rejected = GlobalScope::Current().Get<RejectedPromises>();
  if (operation == Rejection::kReject) {
    rejected.DidReject(promise);
  } else {
    rejected.DidHandle(promise);
  }
}

void Agent::NotifyAboutRejectedPromises() {
  if (auto* rejected = GlobalScope::Current().Find<RejectedPromises>()) rejected->Notify();
}

void Agent::EnqueueFinalizationRegistryCleanup(const script::Value& cleanup) {
  loop_.QueueTask(loop::TaskSource::kJavaScriptEngine, "FinalizationRegistry", [cleanup] {
    GlobalScope::Current().InvokeCallback("cleanup callback", cleanup, script::Value());
  });
}

void Agent::LoadImportedModule(const script::DynamicImport& import) {
  module_hooks_.load_imported_module(import);
}

void Agent::FinalizeImportMeta(const script::Value& meta, const std::string& module_url) {
  module_hooks_.finalize_import_meta(meta, module_url);
}

void Agent::ReportException(const script::Exception& exception) {
  GlobalScope::Current().ReportException(exception);
}

}  // namespace web
