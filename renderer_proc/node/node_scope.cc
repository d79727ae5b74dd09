#include "renderer_proc/node/node_scope.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/node/library.h"
#include "renderer_proc/web/console/output.h"

namespace node {
namespace {

using script::Value;

// Node's "Exit codes".
constexpr int kUncaughtException = 1;
constexpr int kExceptionInHandler = 7;

}  // namespace

const script::Interface<NodeScope> NodeScope::kInterface("global", &GlobalScope::kInterface);

bool NodeScope::HasProcessListener(const char* event) const {
  if (process_.is_undefined()) return false;
  const Value process = process_;
  return process.Get("listenerCount")
      .Call(base::JsLane("process event", event), process, event)
      .As<bool>();
}

std::optional<int> NodeScope::exit_code() const {
  const Value code = process_.is_undefined() ? Value() : process_.get().Get("exitCode");
  return code.is_nullish() ? std::nullopt : std::optional(code.As<int>());
}

void NodeScope::SetExitCode(int code) {
  if (!process_.is_undefined()) process_.get().Set("exitCode", code);
}

void NodeScope::EmitExit(int code) {
  if (!std::exchange(is_exiting_, true)) Emit("exit", code);
}

void NodeScope::Exit(int code) {
  proto::RendererToBrowser message;
  message.mutable_exited()->set_status(exit_code().value_or(code));
  services().browser.Send("exited", message);
  throw script::Terminated();
}

void NodeScope::FailWith(const script::Exception& exception, const char* origin) {
  try {
    Emit("uncaughtExceptionMonitor", exception.value(), origin);
    if (Emit("uncaughtException", exception.value(), origin)) return;
  } catch (const script::Exception& from_handler) {
    web::PrintUncaught(*this, "Uncaught", from_handler);
    SetExitCode(kExceptionInHandler);
    Exit(kExceptionInHandler);
  }
  SetExitCode(kUncaughtException);
  try {
    EmitExit(kUncaughtException);
  } catch (const script::Exception& from_listener) {
    web::PrintUncaught(*this, "Uncaught", from_listener);
  }
  web::PrintUncaught(*this, "Uncaught", exception);
  Exit(kUncaughtException);
}

void NodeScope::Trace(script::Tracer& tracer) const {
  GlobalScope::Trace(tracer);
  tracer.Visit(process_);
}

void RequireCallback(const Value& callback) {
  if (!callback.is_function()) CallLibrary("errors", "requireFunction", callback, "callback");
}

}  // namespace node
