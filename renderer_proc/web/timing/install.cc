#include "renderer_proc/web/timing/install.h"

#include "renderer_proc/web/timing/frame_timing.h"
#include "renderer_proc/web/timing/load_timing.h"
#include "renderer_proc/web/timing/long_tasks.h"
#include "renderer_proc/web/timing/performance_observer.h"
#include "renderer_proc/web/timing/user_timing.h"
#include "script/bindings.h"

namespace web {

void InstallTiming(GlobalScope& scope) {
  auto& performance = scope.Get<Performance>();
  script::Expose(Performance::kInterface, PerformanceEntry::kInterface);
  script::ExtendGlobal([&performance](script::Members& global) {
    global.Attribute("performance", [&performance](GlobalScope&) { return &performance; });
  });
  PerformanceObserver::Expose();
  InstallUserTiming(performance);
  InstallResourceTiming(performance);
}

void InstallPageTiming(GlobalScope& window) {
  auto& performance = window.Get<Performance>();
  InstallNavigationTiming(performance);
  window.Attach<LongTasks>(performance);
  InstallFrameTiming(performance);
}

}  // namespace web
