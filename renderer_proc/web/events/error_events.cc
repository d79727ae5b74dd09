#include "renderer_proc/web/events/error_events.h"

#include "script/bindings.h"

namespace web {

void ErrorEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("colno", colno);
  options.Read("error", error);
  options.Read("filename", filename);
  options.Read("lineno", lineno);
  options.Read("message", message);
}

ErrorEvent::ErrorEvent(std::string type, const ErrorEventInit& init)
    : Event(std::move(type), init),
      message_(init.message),
      filename_(init.filename),
      lineno_(init.lineno),
      colno_(init.colno),
      error_(init.error) {}

void ErrorEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(error_);
}

const script::Interface<ErrorEvent> ErrorEvent::kInterface(
    "ErrorEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<ErrorEvent, std::string, ErrorEventInit>();
      members.Attribute("message", &ErrorEvent::message);
      members.Attribute("filename", &ErrorEvent::filename);
      members.Attribute("lineno", &ErrorEvent::lineno);
      members.Attribute("colno", &ErrorEvent::colno);
      members.Attribute("error", &ErrorEvent::error);
    });

void PromiseRejectionEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  if (!options.Read("promise", promise)) {
    throw script::TypeError(
        "Failed to read the 'promise' property from 'PromiseRejectionEventInit': Required member "
        "is undefined.");
  }
  options.Read("reason", reason);
}

PromiseRejectionEvent::PromiseRejectionEvent(std::string type,
                                             const PromiseRejectionEventInit& init)
    : Event(std::move(type), init), promise_(init.promise), reason_(init.reason) {}

void PromiseRejectionEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(promise_, reason_);
}

const script::Interface<PromiseRejectionEvent> PromiseRejectionEvent::kInterface(
    "PromiseRejectionEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<PromiseRejectionEvent, std::string, PromiseRejectionEventInit>();
      members.Field("promise", &PromiseRejectionEvent::promise_);
      members.Field("reason", &PromiseRejectionEvent::reason_);
    });

}  // namespace web
