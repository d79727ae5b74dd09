#include "script/engine.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "base/check.h"
#include "js/CompilationAndEvaluation.h"
#include "js/ContextOptions.h"
#include "js/Date.h"
#include "js/GCAPI.h"
#include "js/Initialization.h"
#include "js/Interrupt.h"
#include "js/Promise.h"
#include "js/ScriptPrivate.h"
#include "js/Stack.h"
#include "script/dom_exception.h"
#include "script/heap_size.h"
#include "script/internal/compile.h"
#include "script/internal/functions.h"
#include "script/internal/heap.h"
#include "script/internal/realm.h"
#include "script/internal/recent_builtins.h"
#include "script/internal/self_hosted.h"
#include "script/microtask_queue.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::Guard;
using internal::ValueOf;

namespace {

// Deep enough for any recursion that Chromium allows, and soon used up by an endless one.
constexpr size_t kScriptStackSize = size_t{4} << 20;
// Collecting the realms of many small pages at once takes little longer than one of them.
constexpr size_t kMostGarbageKept = size_t{8} << 20;

std::atomic<int> live_engines = 0;

double DateInMicroseconds(double /*real_time*/, JSContext* /*context*/) {
  using std::chrono::microseconds;
  const base::Duration time = internal::CurrentHost().SystemUtcEpochTime();
  return static_cast<double>(std::chrono::floor<microseconds>(time).count());
}

bool StartLibrary() {
  if (!JS_Init()) return false;
  JS::SetProcessBuildIdOp(internal::GetBuildId);
  JS::SetReduceMicrosecondTimePrecisionCallback(DateInMicroseconds);
  // The library's own destructors crash unless it is shut down first, and it cannot be while some
  // thread still has its context.
  const auto at_exit = [](int status, void*) {
    if (live_engines == 0) return JS_ShutDown();
    std::fflush(nullptr);
    std::_Exit(status);
  };
  return on_exit(at_exit, nullptr) == 0;
}

bool OnInterrupt(JSContext* context);

// Starting SpiderMonkey takes ten times as long as making a realm, so a thread does it once.
class OwnedContext {
 public:
  OwnedContext() {
    static const bool started = StartLibrary();
    base::Check(started, "the JavaScript library starts");
    ++live_engines;
    context_ = JS_NewContext(UINT32_MAX);
    JS_AddInterruptCallback(context_, OnInterrupt);
    JS_SetNativeStackQuota(context_,
                           std::min(kScriptStackSize, internal::ThreadStack().size_bytes() / 2));
    // Recording where each promise was made would make `await` four times slower, so that is left
    // to a debugger. But the engine must believe that someone is watching. Otherwise it skips the
    // promise of a `then` whose result is unused, and never adopts a thenable returned to it.
    JS::ContextOptionsRef(context_).setAsyncStack(true).setAsyncStackCaptureDebuggeeOnly(true);
    JS::SetProfileTimelineRecordingEnabled(true);
    js::SetStackFormat(context_, js::StackFormat::V8);
    const std::span<const uint8_t> cache = internal::SelfHostedCache();
    base::Check(JS::InitSelfHostedCode(context_, {cache.data(), cache.size()}),
                "the JavaScript engine starts");
  }
  OwnedContext(const OwnedContext&) = delete;
  OwnedContext& operator=(const OwnedContext&) = delete;
  ~OwnedContext() {
    JS_DestroyContext(context_);
    --live_engines;
  }

  JSContext* get() const { return context_; }

 private:
  JSContext* context_;
};

// The first part of an Engine to be made, and the last to go.
class BorrowedContext {
 public:
  BorrowedContext() {
    base::Check(!Context(), "a thread has one JavaScript engine");
    thread_local const OwnedContext owned;
    internal::current_context = context_ = owned.get();
  }
  BorrowedContext(const BorrowedContext&) = delete;
  BorrowedContext& operator=(const BorrowedContext&) = delete;
  ~BorrowedContext() {
    JS::ClearKeptObjects(context_);
    // Nothing runs in the old realm that would set off its collection.
    if (garbage_size_ > kMostGarbageKept) JS_GC(context_);
    internal::current_context = nullptr;
  }

  JSContext* get() const { return context_; }
  void set_garbage_size(size_t bytes) { garbage_size_ = bytes; }

 private:
  JSContext* context_;
  size_t garbage_size_ = SIZE_MAX;
};

// Hands promise jobs to our own queue, so that they can be shown.
class PromiseJobs final : public JS::JobQueue {
 public:
  explicit PromiseJobs(MicrotaskQueue& queue) : queue_(queue) {}

  JSObject* getIncumbentGlobal(JSContext* /*context*/) override {
    JSObject* carrier = nullptr;
    if (queue_.context()) Guard([&] { carrier = internal::ObjectOf(queue_.context()->Carrier()); });
    return carrier;
  }
  bool enqueuePromiseJob(JSContext* /*context*/, JS::HandleObject /*promise*/, JS::HandleObject job,
                         JS::HandleObject /*site*/, JS::HandleObject carrier) override {
    queue_.EnqueueCall(
        nullptr, internal::ToRaw(JS::ObjectValue(*job)),
        carrier ? AsyncContext::CarriedBy(internal::ToRaw(JS::ObjectValue(*carrier))) : nullptr);
    return true;
  }
  bool empty() const override { return queue_.empty(); }

  // The debugger would set the page's jobs aside while it runs its own, but ours makes none.
  void runJobs(JSContext* /*context*/) override {}
  js::UniquePtr<SavedJobQueue> saveJobQueue(JSContext* /*context*/) override {
    return js::MakeUnique<SavedJobQueue>();
  }

 private:
  MicrotaskQueue& queue_;
};

}  // namespace

struct Engine::State {
  explicit State(Host& host) : host(host) {}

  Host& host;
  std::atomic<bool> interrupt_requested = false;
  MicrotaskQueue microtasks;
  PromiseJobs promise_jobs{microtasks};
  BorrowedContext context;
  std::optional<Heap> heap{std::in_place, microtasks};
  internal::Realm realm;
};

namespace {

Engine::State& CurrentState() {
  return *static_cast<Engine::State*>(JS_GetContextPrivate(Context()));
}

bool OnInterrupt(JSContext* /*context*/) {
  // The engine interrupts itself too, to collect and to compile.
  if (!CurrentState().interrupt_requested.exchange(false)) return true;
  return Guard([] { CurrentState().host.HandleInterrupt(); });
}

void OnRejection(JSContext* /*context*/, bool /*muted*/, JS::HandleObject promise,
                 JS::PromiseRejectionHandlingState state, void* /*data*/) {
  const bool is_handled = state == JS::PromiseRejectionHandlingState::Handled;
  CurrentState().host.TrackPromiseRejection(
      Promise(ValueOf(promise.get())),
      is_handled ? Host::Rejection::kHandle : Host::Rejection::kReject);
}

void OnFinalizationRegistryCleanup(JSFunction* cleanup, JSObject* /*global*/, void* /*data*/) {
  CurrentState().host.EnqueueFinalizationRegistryCleanup(ValueOf(JS_GetFunctionObject(cleanup)));
}

}  // namespace

Host& internal::CurrentHost() { return CurrentState().host; }

Engine::Engine(Host& host) : state_(std::make_unique<State>(host)) {
  JS_SetContextPrivate(Context(), state_.get());
  JS::SetJobQueue(Context(), &state_->promise_jobs);
  JS::SetPromiseRejectionTrackerCallback(Context(), OnRejection);
  JS::SetHostCleanupFinalizationRegistryCallback(Context(), OnFinalizationRegistryCleanup, nullptr);
  internal::InstallModuleHooks();
  Expose(DomExceptionObject::kInterface);
  internal::InstallRecentBuiltins();
}

Engine::~Engine() { DestroyObjects(); }

void Engine::DestroyObjects() {
  if (state_->heap) {
    state_->interrupt_requested = false;
    Guard([this] { state_->context.set_garbage_size(HeapSize()); });
    JS_ClearPendingException(Context());
  }
  JS::SetHostCleanupFinalizationRegistryCallback(Context(), nullptr, nullptr);
  state_->microtasks.Clear();
  // Before the realm, as Objects may refer to what their interfaces declared.
  state_->heap.reset();
}

MicrotaskQueue& Engine::microtasks() { return state_->microtasks; }

void Engine::RequestInterrupt() {
  state_->interrupt_requested = true;
  // The urgent kind would restart a regular expression that is running, and in the end fail it.
  JS_RequestInterruptCallbackCanWait(state_->context.get());
}

Value Evaluate(const base::JsLane& lane, const Source& source) {
  lane.CheckHasThread();
  const internal::CallSite no_call;
  internal::CompilerInput input(source);
  input.options.setIsRunOnce(true);
  const JS::RootedScript script(Context(),
                                Check(JS::Compile(Context(), input.options, input.text)));
  // What import() resolves against.
  JS::SetScriptPrivate(script, internal::HandleOf(Value::From(source.url)));
  JS::RootedValue result(Context());
  Check(JS_ExecuteScript(Context(), script, &result));
  return ValueOf(result);
}

Function CompileFunction(const Source& body, const std::string& name,
                         std::span<const char* const> parameters, std::span<const Value> scopes) {
  internal::CompilerInput input(body);
  // The engine puts the function's head on a line before the body.
  input.options.setLine(body.line - 1);
  // Given UTF-8, this one call would read it as Latin-1.
  const std::u16string wide = Value::From(body.text).As<std::u16string>();
  JS::SourceText<char16_t> text;
  Check(text.init(Context(), wide.data(), wide.size(), JS::SourceOwnership::Borrowed));
  JS::RootedObjectVector chain(Context());
  for (const Value& scope : scopes) Check(chain.append(internal::ObjectOf(scope)));
  JSFunction* function = Check(JS::CompileFunction(Context(), chain, input.options, name.c_str(),
                                                   parameters.size(), parameters.data(), text));
  Function result(ValueOf(JS_GetFunctionObject(function)));
  const JS::RootedFunction rooted(Context(), function);
  const JS::RootedScript script(Context(), Check(JS_GetFunctionScript(Context(), rooted)));
  JS::SetScriptPrivate(script, internal::HandleOf(Value::From(body.url)));
  return result;
}

void CollectGarbage() { JS_GC(Context()); }

}  // namespace script
