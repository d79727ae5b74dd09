#include "renderer_proc/web/events/install.h"

#include "renderer_proc/web/events/abort_signal.h"
#include "renderer_proc/web/events/custom_event.h"
#include "renderer_proc/web/events/error_events.h"
#include "script/bindings.h"

namespace web {

void InstallEvents() {
  script::Expose(Event::kInterface, EventTarget::kInterface, CustomEvent::kInterface,
                 ErrorEvent::kInterface, PromiseRejectionEvent::kInterface,
                 AbortController::kInterface, AbortSignal::kInterface);
}

}  // namespace web
