#include "renderer_proc/web/install.h"

#include "renderer_proc/web/console/console.h"
#include "renderer_proc/web/events/install.h"
#include "renderer_proc/web/fetch/install.h"
#include "renderer_proc/web/messaging/install.h"
#include "renderer_proc/web/modules/module_map.h"
#include "renderer_proc/web/scheduling/idle_callbacks.h"
#include "renderer_proc/web/scheduling/post_task.h"
#include "renderer_proc/web/timers/timers.h"
#include "renderer_proc/web/timing/install.h"
#include "renderer_proc/web/workers/shared_worker.h"
#include "renderer_proc/web/workers/worker.h"
#include "script/bindings.h"

namespace web {
namespace {

void InstallScheduler(GlobalScope& scope) {
  ExposeTaskSignals();
  script::Expose(TaskScheduler::kInterface);
  script::ExtendGlobal([&scope](script::Members& global) {
    global.Lazy("scheduler", [&scope] { return &scope.Get<TaskScheduler>(); });
  });
}

}  // namespace

void InstallSharedApis(GlobalScope& scope) {
  InstallConsole(scope, ConsoleStyle::kBrowser);
  InstallEvents();
  InstallTimers(scope);
  InstallScheduler(scope);
  InstallMessaging();
  script::Expose(Worker::kInterface);
  InstallTiming(scope);
  InstallLoading(scope);
  InstallModules(scope);
  script::ExtendGlobal([](script::Members& global) {
    global.Attribute("self", [](GlobalScope& self) { return &self; });
  });
}

void InstallWindowApis(GlobalScope& window) {
  InstallIdleCallbacks(window);
  InstallWindowMessaging();
  script::Expose(SharedWorker::kInterface);
  InstallPageTiming(window);
}

void InstallNodeApis(GlobalScope& scope) {
  InstallConsole(scope, ConsoleStyle::kNode);
  InstallEvents();
  InstallMessaging();
  InstallTiming(scope);
  InstallLoading(scope);
  // Simplified: Node has `fetch`, but ours applies a page's rules about origins.
  for (const char* name : {"fetch", "XMLHttpRequest", "FileReader", "ErrorEvent", "reportError"})
    script::Withdraw(name);
}

}  // namespace web
