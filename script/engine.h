#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/closure.h"
#include "base/lanes.h"
#include "base/time.h"
#include "script/exception.h"
#include "script/value.h"

namespace script {

class DynamicImport;
class MicrotaskQueue;

// What the engine asks of whoever embeds it. The names are those of ECMAScript's host hooks.
class Host {
 public:
  virtual ~Host() = default;

  // The time for Date, since 1970.
  virtual base::Duration SystemUtcEpochTime() = 0;

  // Called while script runs, soon after Engine::RequestInterrupt. May throw Terminated.
  virtual void HandleInterrupt() = 0;

  // A promise was rejected with no handler, or such a promise got its first handler.
  enum class Rejection { kReject, kHandle };
  virtual void TrackPromiseRejection(const Promise& promise, Rejection operation) = 0;

  // `cleanup` is a function to call from a task. This is called during a collection, so it must
  // not enter the engine.
  virtual void EnqueueFinalizationRegistryCleanup(const Value& cleanup) = 0;

  virtual void LoadImportedModule(const DynamicImport& import) = 0;
  virtual void FinalizeImportMeta(const Value& meta, const std::string& module_url) = 0;
};

// Where source text comes from. An inline script starts in the middle of its file.
struct Source {
  std::string_view text;  // UTF-8
  std::string url;
  int line = 1;
  int column = 1;
};

// One thread's JavaScript engine: a heap and one realm. The rest of script/ works on the calling
// thread's engine.
class Engine {
 public:
  explicit Engine(Host& host);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // The start of the end: destroys every Object, and makes every Value undefined.
  void DestroyObjects();

  MicrotaskQueue& microtasks();

  // May be called from any thread.
  void RequestInterrupt();

  struct State;

 private:
  std::unique_ptr<State> state_;
};

// Runs a classic script, and returns its last value.
Value Evaluate(const base::JsLane& lane, const Source& source);

// Compiles the body of a function. Names are looked up in `scopes`, first to last, and then in
// the global, as in an onclick attribute.
Function CompileFunction(const Source& body, const std::string& name,
                         std::span<const char* const> parameters,
                         std::span<const Value> scopes = {});

void CollectGarbage();

}  // namespace script
