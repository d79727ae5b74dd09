#include "renderer_proc/html/page_lifecycle.h"

#include "base/auto_reset.h"
#include "renderer_proc/html/history_events.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/visibility/page_visibility.h"
#include "script/bindings.h"

namespace html {
namespace {

class BeforeUnloadEvent : public web::Event {
 public:
  static const script::Interface<BeforeUnloadEvent> kInterface;
  BeforeUnloadEvent() : Event("beforeunload", {.cancelable = true}) {}

 private:
  std::string return_value_;
};

const script::Interface<BeforeUnloadEvent> BeforeUnloadEvent::kInterface(
    "BeforeUnloadEvent", &Event::kInterface, [](script::Members& members) {
      members.Attribute(
          "returnValue", [](BeforeUnloadEvent& self) { return self.return_value_; },
          [](BeforeUnloadEvent& self, std::string text) { self.return_value_ = std::move(text); });
    });

// So that the trace shows empty queues to the thread's next page.
void DropWaitingTasks(loop::Scheduler& scheduler, base::TimePoint now) {
  scheduler.SetFramePending(false);
  // The scheduler holds some tasks back for a while.
  for (; !scheduler.empty(); now += std::chrono::seconds(1)) {
    if (const auto task = scheduler.TakeNext(now).task) trace::Drop(task->trace_id);
  }
}

}  // namespace

PageLifecycle::PageLifecycle(dom::Window& window, const proto::Navigate& arrival)
    : window_(window), arrival_(arrival) {
  script::Expose(BeforeUnloadEvent::kInterface);
  window.Get<web::PageVisibility>().SetHidden(arrival.is_hidden());
}

void PageLifecycle::SetHidden(bool is_hidden) {
  if (!window_.Get<web::PageVisibility>().SetHidden(is_hidden)) return;
  // A window has the focus only while it is seen.
  if (is_hidden && !is_unloading_) window_.Fire("blur");
  window_.document().Fire("visibilitychange", {.bubbles = true});
  if (!is_hidden) window_.Fire("focus");
}

// Simplified: a listener that cancels it gets no dialog, and the page is left all the same.
void PageLifecycle::FireBeforeUnload() {
  if (std::exchange(has_fired_before_unload_, true)) return;
  const base::AutoReset unloading(is_unloading_, true);
  window_.FireAs(window_.document(), script::New<BeforeUnloadEvent>());
}

void PageLifecycle::Leave(proto::NavigationKind kind, const std::string& url, int delta) {
  if (is_unloading_) return;
  // Chromium: at once, in the middle of the script that navigates.
  if (kind != proto::NAVIGATION_TRAVERSE) FireBeforeUnload();
  proto::RendererToBrowser message;
  proto::RequestNavigation& request = *message.mutable_request_navigation();
  request.set_kind(kind);
  request.set_url(url);
  request.set_delta(delta);
  window_.services().browser.Send("request navigation", message);
}

void PageLifecycle::Unload() {
  FireBeforeUnload();
  is_unloading_ = true;
  PageTransitionEvent::Init init;
  init.bubbles = init.cancelable = true;
  window_.FireAs(window_.document(), script::New<PageTransitionEvent>("pagehide", init));
  SetHidden(true);
  window_.FireAs(window_.document(), script::New<web::Event>("unload"));
  window_.loop().Stop();
  DropWaitingTasks(window_.loop().scheduler(), window_.clock().Now());
}

}  // namespace html
