#pragma once

#include <string>

#include "script/bindings.h"
#include "script/engine.h"
#include "script/microtask_queue.h"
#include "script/module.h"

namespace script {

// An engine with no event loop around it, for unit tests.
class TestEngine : private Host {
 public:
  // Returns String(result), or the message of what was thrown.
  static std::string Run(std::string_view text) {
    const base::JsLane lane("test");
    try {
      return Evaluate(lane, {.text = text, .url = "test.js"}).As<std::string>();
    } catch (const Exception& exception) {
      return exception.message();
    }
  }

  Engine& engine() { return engine_; }

 private:
  base::Duration SystemUtcEpochTime() override { return {}; }
  void HandleInterrupt() override { throw Terminated(); }
  void TrackPromiseRejection(const Promise&, Rejection) override {}
  void EnqueueFinalizationRegistryCleanup(const Value&) override {}
  void LoadImportedModule(const DynamicImport& import) override { import.Fail(Value()); }
  void FinalizeImportMeta(const Value&, const std::string&) override {}

  Engine engine_{*this};
};

}  // namespace script
