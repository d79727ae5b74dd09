#include "renderer_proc/html/history_events.h"

#include "script/bindings.h"

namespace html {

const script::Interface<PopStateEvent> PopStateEvent::kInterface(
    "PopStateEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<PopStateEvent, std::string, Init>();
      members.Field("state", &PopStateEvent::state_);
    });

void PopStateEvent::Init::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("state", state);
}

void PopStateEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(state_);
}

const script::Interface<HashChangeEvent> HashChangeEvent::kInterface(
    "HashChangeEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<HashChangeEvent, std::string, Init>();
      members.Field("oldURL", &HashChangeEvent::old_url_);
      members.Field("newURL", &HashChangeEvent::new_url_);
    });

void HashChangeEvent::Init::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("newURL", new_url);
  options.Read("oldURL", old_url);
}

const script::Interface<PageTransitionEvent> PageTransitionEvent::kInterface(
    "PageTransitionEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<PageTransitionEvent, std::string, Init>();
      members.Field("persisted", &PageTransitionEvent::persisted_);
    });

void PageTransitionEvent::Init::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("persisted", persisted);
}

}  // namespace html
