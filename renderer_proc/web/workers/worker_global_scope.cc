#include "renderer_proc/web/workers/worker_global_scope.h"

#include "renderer_proc/web/console/output.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/install.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "renderer_proc/web/messaging/message_port.h"
#include "renderer_proc/web/messaging/wire_message.h"
#include "renderer_proc/web/modules/module_map.h"
#include "renderer_proc/web/navigator/navigator.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

class WorkerLocation : public script::Object {};

const script::Interface<script::Object> kLocation(
    "WorkerLocation", &script::Object::kInterface, [](script::Members& members) {
      using net::Url;
      const auto part = [](auto get) {
        return
            [get](script::Object&) { return std::string((UrlOf(GlobalScope::Current()).*get)()); };
      };
      members.Method("toString", part(&Url::href));
      members.Attribute("href", part(&Url::href));
      members.Attribute("origin", part(&Url::origin));
      members.Attribute("protocol", part(&Url::protocol));
      members.Attribute("host", part(&Url::host));
      members.Attribute("hostname", part(&Url::hostname));
      members.Attribute("port", part(&Url::port));
      members.Attribute("pathname", part(&Url::pathname));
      members.Attribute("search", part(&Url::search));
      members.Attribute("hash", part(&Url::hash));
    });

class WorkerGlobalScope : public GlobalScope {
 public:
  static const script::Interface<WorkerGlobalScope> kInterface;

  WorkerGlobalScope(Agent& agent, WorkerStart start)
      : GlobalScope(agent, start.script.url.href(), start.time_origin), start_(std::move(start)) {}

  void FetchMainScript() {
    LoadResource(*this, {.url = start_.script.url, .destination = net::Destination::kWorker},
                 [this](Resource script) {
                   start_.script = std::move(script);
                   if (start_.script.ok()) return RunMainScript();
                   Warn(start_.script.Failure());
                   start_.on_error({});
                   Close();
                 });
  }

  // HTML, "run a worker". Messages wait until the script has run.
  void RunMainScript() {
    if (!start_.is_module) {
      RunClassicScript({.text = start_.script.Text(), .url = url()});
      return OpenPort();
    }
    // The owner has fetched the first module, and the map fetches the rest.
    auto& modules = Get<ModuleMap>();
    modules.fetch = [this, fetch = modules.fetch](const std::string& wanted,
                                                  ModuleMap::Fetched done) {
      if (wanted != url()) return fetch(wanted, std::move(done));
      loop().QueueTask(loop::TaskSource::kNetworking, "worker module",
                       [this, done = std::move(done)]() mutable { done(start_.script); });
    };
    modules.FetchGraph(url(), [this, &modules](const ModuleGraph& graph) {
      if (!graph.module) {
        if (!graph.failed_to_fetch)
          Warn(DescribeUncaught("Uncaught", script::Exception(graph.error)));
        start_.on_error({});
        return Close();
      }
      modules.Run(graph);
      OpenPort();
    });
  }

 protected:
  PipeEnd& pipe() { return start_.pipe; }
  virtual void Receive(const script::Serialized& message) = 0;

 private:
  void OpenPort() {
    pipe().incoming().Open(loop(), "message to worker",
                           [this](const script::Serialized& message) { Receive(message); });
    start_.on_script_run();
  }

  // The running task ends, and no other starts.
  void Close() { loop().Stop(); }

  void ImportScripts(const script::Rest<std::string>& texts) {
    if (start_.is_module) throw script::TypeError("Module scripts don't support importScripts().");
    std::vector<net::Url> urls;
    for (const std::string& text : texts) {
      const std::optional<net::Url> resolved = ResolveUrl(*this, text);
      if (!resolved)
        throw script::DomException("SyntaxError", "The URL '" + text + "' is invalid.");
      urls.push_back(*resolved);
    }
    for (const net::Url& each : urls) {
      const Resource resource =
          LoadResourceBlocking(*this, {.url = each, .destination = net::Destination::kScript});
      if (!resource.ok())
        throw script::DomException("NetworkError",
                                   "The script at '" + each.href() + "' failed to load.");
      script::Evaluate(base::JsLane("importScripts"),
                       {.text = resource.Text(), .url = resource.url.href()});
    }
  }

  void ReportUncaught(const script::Exception& exception) override {
    if (start_.kind == WorkerStart::Kind::kShared) return GlobalScope::ReportUncaught(exception);
    start_.on_error({"Uncaught " + exception.message(), exception.location(),
                     DescribeUncaught("Uncaught", exception)});
  }

  WorkerStart start_;
};

const script::Interface<WorkerGlobalScope> WorkerGlobalScope::kInterface(
    "WorkerGlobalScope", &GlobalScope::kInterface, [](script::Members& members) {
      members.OnGlobalObject();
      members.Attribute("name", [](WorkerGlobalScope& self) { return self.start_.name; });
      members.Lazy("location", [] { return &script::NewAs<WorkerLocation>(kLocation); });
      members.Method("close", &WorkerGlobalScope::Close);
      members.Method("importScripts", &WorkerGlobalScope::ImportScripts);
      DeclareEventHandlers(members, {"error", "unhandledrejection", "rejectionhandled"});
    });

class DedicatedWorkerGlobalScope : public WorkerGlobalScope {
 public:
  static const script::Interface<DedicatedWorkerGlobalScope> kInterface;
  using WorkerGlobalScope::WorkerGlobalScope;

 private:
  void PostMessage(const Value& message, const std::optional<Value>& options) {
    pipe().outgoing().Post(SerializeMessage(message, ReadTransferList(options)));
  }
  void Receive(const script::Serialized& message) override { FireMessage(*this, message); }
};

const script::Interface<DedicatedWorkerGlobalScope> DedicatedWorkerGlobalScope::kInterface(
    "DedicatedWorkerGlobalScope", &WorkerGlobalScope::kInterface, [](script::Members& members) {
      members.Method("postMessage", &DedicatedWorkerGlobalScope::PostMessage);
      DeclareEventHandlers(members, {"message", "messageerror"});
    });

class SharedWorkerGlobalScope : public WorkerGlobalScope {
 public:
  static const script::Interface<SharedWorkerGlobalScope> kInterface;
  using WorkerGlobalScope::WorkerGlobalScope;

 private:
  void Receive(const script::Serialized& connection) override {
    auto* port = &script::New<MessagePort>(std::move(WireMessage::From(connection)->ports.at(0)));
    Fire(script::New<MessageEvent>(
        "connect", MessageEventInit{.data = Value::From(""), .source = port, .ports = {port}}));
  }
};

const script::Interface<SharedWorkerGlobalScope> SharedWorkerGlobalScope::kInterface(
    "SharedWorkerGlobalScope", &WorkerGlobalScope::kInterface,
    [](script::Members& members) { DeclareEventHandlers(members, {"connect"}); });

}  // namespace

void StartWorkerScope(Agent& agent, WorkerStart start) {
  WorkerGlobalScope* scope = nullptr;
  const bool is_shared = start.kind == WorkerStart::Kind::kShared;
  if (is_shared) {
    scope = &script::NewGlobal<SharedWorkerGlobalScope>(agent, std::move(start));
  } else {
    scope = &script::NewGlobal<DedicatedWorkerGlobalScope>(agent, std::move(start));
  }
  script::Expose(scope->interface(), WorkerGlobalScope::kInterface, kLocation);
  InstallSharedApis(*scope);
  InstallNavigator(GlobalKind::kWorker);
  agent.loop().QueueTask(loop::TaskSource::kNetworking, "worker script",
                         [=] { is_shared ? scope->FetchMainScript() : scope->RunMainScript(); });
}

}  // namespace web
