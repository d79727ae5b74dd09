#pragma once

#include <optional>

#include "renderer_proc/web/core/global_scope.h"

namespace node {

// Node's global object, and the C++ side of its `process`.
class NodeScope : public web::GlobalScope {
 public:
  static const script::Interface<NodeScope> kInterface;
  static NodeScope& Current() { return static_cast<NodeScope&>(GlobalScope::Current()); }

  using GlobalScope::GlobalScope;

  // `process` is made when script first names it. Until then it can have no listeners.
  void set_process(const script::Value& process) { process_ = process; }
  bool HasProcessListener(const char* event) const;
  // Returns whether there was a listener.
  template <typename... Args>
  bool Emit(const char* event, const Args&... args) {
    if (process_.is_undefined()) return false;
    const script::Value process = process_;
    return process.Get("emit")
        .Call(base::JsLane("process event", event), process, event, args...)
        .template As<bool>();
  }

  // process.exitCode, if script has set it.
  std::optional<int> exit_code() const;
  bool is_exiting() const { return is_exiting_; }
  // Fires `exit`, the first time.
  void EmitExit(int code);
  // Ends the process at once, with process.exitCode or else `code`.
  [[noreturn]] void Exit(int code);

  // Fires `uncaughtException`. With no listener, prints the error and exits.
  void FailWith(const script::Exception& exception, const char* origin);

  void Trace(script::Tracer& tracer) const override;

 private:
  void ReportUncaught(const script::Exception& exception) override {
    FailWith(exception, "uncaughtException");
  }
  void SetExitCode(int code);

  script::Traced process_;
  bool is_exiting_ = false;
};

// A TypeError with Node's code ERR_INVALID_ARG_TYPE, unless `callback` is a function.
void RequireCallback(const script::Value& callback);

}  // namespace node
