#include "renderer_proc/node/main_script.h"

#include "renderer_proc/node/library.h"
#include "renderer_proc/node/phases.h"
#include "renderer_proc/node/tick_queue.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/fetch/resource.h"
#include "renderer_proc/web/install.h"
#include "renderer_proc/web/modules/module_map.h"
#include "script/bindings.h"
#include "script/microtask_queue.h"

namespace node {
namespace {

using script::Value;

// Node's "Exit codes".
constexpr int kUnsettledTopLevelAwait = 13;

void InstallGlobals(NodeScope& scope) {
  web::InstallNodeApis(scope);
  // Node's global is no EventTarget.
  script::Global().SetPrototype(Value::NewObject());
  script::Global().Define("Symbol.toStringTag", Value::From("global"),
                          {.writable = false, .enumerable = false});
  script::ExtendGlobal([](script::Members& global) {
    global.Lazy("global", [] { return script::Global(); });
    global.Lazy("process", [] { return RequireLibrary("process"); });
    global.Lazy("Buffer", [] { return RequireLibrary("buffer").Get("Buffer"); });
  });
}

// The web's module map, with Node's rules for names, and files in place of the network.
void InstallModuleLoader(NodeScope& scope) {
  auto& modules = scope.Get<web::ModuleMap>();
  modules.resolve = [](const std::string& specifier, const std::string& referrer) {
    return CallLibrary("esm", "resolve", specifier, referrer).As<std::string>();
  };
  modules.fetch = [&scope](const std::string& url, web::ModuleMap::Fetched done) {
    // Node's loader awaits its files, so a module's body runs inside a microtask, in a poll phase.
    // That is why its promises come before its ticks, and its immediates before its timers.
    base::Closure read = [url, done = std::move(done)]() mutable {
      done({.status = 200,
            .url = net::Url::Parse(url).value_or(net::Url()),
            .body = CallLibrary("esm", "sourceOf", url).As<std::string>()});
    };
    scope.loop().QueueTask(loop::TaskSource::kPollPhase, "load " + url.substr(url.rfind('/') + 1),
                           [&scope, read = std::move(read)]() mutable {
                             scope.loop().QueueMicrotask("module", std::move(read));
                           });
  };
  scope.agent().SetModuleHooks({
      [&modules](const script::DynamicImport& import) { modules.Import(import); },
      [](const Value& meta, const std::string& url) { CallLibrary("esm", "fillMeta", meta, url); },
  });
}

class MainScript {
 public:
  MainScript(NodeScope& scope, const Files& files) : scope_(scope), phases_(scope, files) {}

  void Run() {
    RunTask("main script", [this] { Start(); });
    if (!is_module_) phases_.WaitForFirstTurn();
    do {
      phases_.Run();
      if (scope_.HasProcessListener("beforeExit")) {
        RunTask("beforeExit",
                [this] { scope_.Emit("beforeExit", scope_.exit_code().value_or(0)); });
      }
    } while (phases_.IsAlive());

    const bool is_stuck = evaluation_ && evaluation_->state() == script::Promise::State::kPending;
    if (scope_.HasProcessListener("exit")) {
      RunTask("exit", [&] {
        scope_.EmitExit(scope_.exit_code().value_or(is_stuck ? kUnsettledTopLevelAwait : 0));
      });
    }
    scope_.Exit(is_stuck ? kUnsettledTopLevelAwait : 0);
  }

 private:
  // What Node does outside its loop is shown as tasks too.
  void RunTask(const char* name, absl::FunctionRef<void()> steps) {
    constexpr loop::TaskSource kSource = loop::TaskSource::kJavaScriptEngine;
    loop::Task task = {
        loop::QueueOf(kSource), name,
        [&] { scope_.loop().RunScript(name, {}, [&](const base::JsLane&) { steps(); }); }, 0,
        trace::NewId()};
    trace::Enqueue("outside the loop", task.trace_id);
    scope_.loop().RunTask(task, kSource, scope_.clock().Now());
  }

  void Start() {
    if (CallLibrary("module", "runMain", scope_.url()).As<bool>()) return;
    is_module_ = true;
    scope_.Get<web::ModuleMap>().FetchGraph(
        CallLibrary("esm", "mainUrl", scope_.url()).As<std::string>(),
        [this](const web::ModuleGraph& graph) { Evaluate(graph); });
  }

  void Evaluate(const web::ModuleGraph& graph) {
    if (!graph.module) throw script::Exception(graph.error);
    graph.module->Link();
    evaluation_ = graph.module->Evaluate(base::JsLane("module", graph.module->url()));
    const auto fail = [this](const Value& error) {
      scope_.FailWith(script::Exception(error), "unhandledRejection");
    };
    evaluation_->Then({}, script::NewFunction("", fail));
  }

  NodeScope& scope_;
  Phases phases_;
  bool is_module_ = false;
  std::optional<script::Promise> evaluation_;
};

}  // namespace

void RunMainScript(web::Agent& agent, const proto::Navigate& navigation, Files& files) {
  auto& scope = script::NewGlobal<NodeScope>(agent, navigation.url(),
                                             base::FromWire(navigation.start_time()));
  files.Connect(agent.loop());
  scope.Attach<TickQueue>(scope);
  InstallLibrary(scope, files, navigation.working_directory());
  InstallGlobals(scope);
  InstallModuleLoader(scope);
  try {
    MainScript(scope, files).Run();
  } catch (const script::Terminated&) {
    agent.loop().Stop();  // Every way out ends here, by way of NodeScope::Exit.
  }
}

}  // namespace node
