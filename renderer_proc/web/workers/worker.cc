#include "renderer_proc/web/workers/worker.h"

#include "renderer_proc/web/console/output.h"
#include "renderer_proc/web/events/error_events.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "script/bindings.h"

namespace web {

using script::Value;

net::Url ResolveWorkerUrl(const std::string& text) {
  GlobalScope& scope = GlobalScope::Current();
  const std::optional<net::Url> url = ResolveUrl(scope, text);
  if (!url) throw script::DomException("SyntaxError", "'" + text + "' is not a valid URL.");
  if (url->scheme() != "data" && url->origin() != UrlOf(scope).origin()) {
    throw script::DomException("SecurityError", "Script at '" + url->href() +
                                                    "' cannot be accessed from origin '" +
                                                    UrlOf(scope).origin() + "'.");
  }
  return *url;
}

void WorkerOptions::ReadFrom(const script::Dictionary& options) {
  constexpr std::array<std::string_view, 2> kTypes = {"classic", "module"};
  std::string type = "classic";
  options.Read("name", name);
  options.Read("type", type);
  is_module = script::ParseEnum(type, kTypes, "WorkerType") == 1;
}

const script::Interface<Worker> Worker::kInterface(
    "Worker", &EventTarget::kInterface, [](script::Members& members) {
      members.Constructor([](const std::string& url, const WorkerOptions& options) -> Worker& {
        return script::New<Worker>(ResolveWorkerUrl(url), options);
      });
      members.Method("postMessage", &Worker::PostMessage);
      members.Method("terminate", &Worker::Terminate);
      DeclareEventHandlers(members, {"message", "messageerror", "error"});
    });

Worker::Worker(const net::Url& url, const WorkerOptions& options) : scope_(GlobalScope::Current()) {
  WorkerStart start = {
      .is_module = options.is_module, .name = options.name, .time_origin = scope_.clock().Now()};
  std::tie(pipe_, start.pipe) = PipeEnd::NewPipe();
  pipe_.incoming().Open(scope_.loop(), "message from worker",
                        [this](const script::Serialized& message) { FireMessage(*this, message); });

  // Chromium: the owner fetches the script, so a worker cannot start while its owner is busy.
  LoadResource(
      scope_, {.url = url, .destination = net::Destination::kWorker},
      [self = script::Root<Worker>(this), start = std::move(start)](Resource script) mutable {
        start.script = std::move(script);
        self->Start(std::move(start));
      });
}

void Worker::Start(WorkerStart start) {
  if (!pipe_) return;
  if (!start.script.ok()) {
    scope_.Warn(start.script.Failure());
    has_ended_ = true;
    return DidFail({});
  }
  // With the messages' own source, so that each keeps its place among them.
  const auto tell_owner = [inbox = scope_.loop().inbox(), weak = script::Weak<Worker>(*this)](
                              const char* name, auto steps) {
    inbox->Post(loop::TaskSource::kPostedMessage, name, [weak, steps] {
      if (Worker* worker = weak.get(); worker && worker->pipe_) steps(*worker);
    });
  };
  start.on_script_run = [tell_owner] {
    tell_owner("worker is ready", [](Worker& worker) { worker.DidRunScript(); });
  };
  start.on_error = [tell_owner](const WorkerError& error) {
    tell_owner("worker error", [error](Worker& worker) { worker.DidFail(error); });
  };
  start.on_end = [tell_owner] {
    tell_owner("worker ended", [](Worker& worker) { worker.has_ended_ = true; });
  };
  thread_.emplace(scope_.services(), std::move(start));
}

void Worker::DidRunScript() {
  for (script::Serialized& message : *early_messages_) pipe_.outgoing().Post(std::move(message));
  early_messages_.reset();
}

void Worker::DidFail(const WorkerError& error) {
  if (error.message.empty()) {
    Fire("error", {.cancelable = true});
    return;
  }
  const ErrorEventInit init = {{.cancelable = true},
                               error.message,
                               error.location.url,
                               static_cast<uint32_t>(error.location.line),
                               static_cast<uint32_t>(error.location.column),
                               Value::Null()};
  // An error that no listener of the worker cancels is its owner's error too.
  if (Fire(script::New<ErrorEvent>("error", init)) &&
      scope_.Fire(script::New<ErrorEvent>("error", init))) {
    PrintUncaught(scope_, error.for_console);
  }
}

void Worker::PostMessage(const Value& message, const std::optional<Value>& options) {
  script::Serialized serialized = SerializeMessage(message, ReadTransferList(options));
  if (has_ended_) return;
  if (early_messages_) return early_messages_->push_back(std::move(serialized));
  pipe_.outgoing().Post(std::move(serialized));
}

void Worker::Terminate() {
  thread_.reset();
  pipe_ = {};
  has_ended_ = true;
}

}  // namespace web
