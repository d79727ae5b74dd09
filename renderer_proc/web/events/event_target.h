#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/web/events/event.h"
#include "script/exception.h"
#include "script/object.h"

namespace web {

class ListenerList;

// DOM, "Interface EventTarget". Every node is one, so it costs one pointer until it has listeners.
//
//   target.Fire("load");
//   target.Fire("change", {.bubbles = true});
//   target.Fire(script::New<ErrorEvent>("error", init));
class EventTarget : public script::Object {
 public:
  static const script::Interface<EventTarget> kInterface;

  EventTarget();
  ~EventTarget() override;

  // Dispatches a trusted event. Returns false if a listener cancelled it.
  bool Fire(std::string_view type, const EventInit& init = {});
  bool Fire(Event& event);
  // The same, but listeners see `shown_target` as the target, as the window's `load` shows the
  // document.
  bool FireAs(EventTarget& shown_target, Event& event);
  // Dispatches an untrusted event, as dispatchEvent does.
  bool Dispatch(Event& event);

  // Event handlers count as listeners.
  bool HasListener(std::string_view type) const;
  bool HasAnyListener() const;

  // Event handlers, by the type of their event: "click" for `onclick`. Null removes one.
  script::Value GetEventHandler(std::string_view type);
  void SetEventHandler(std::string_view type, const script::Value& handler);
  // For a content attribute. The body is compiled when it is first needed.
  void SetEventHandlerSource(std::string_view type, std::string body, script::Location location);

  // DOM's "get the parent".
  virtual EventTarget* GetTheParent(const Event& /*event*/) { return nullptr; }
  // The host of the shadow tree that this is in, if any, and whether that tree is closed. Dispatch
  // asks each target of a path, so the answer must be quick outside shadow trees.
  virtual EventTarget* containing_shadow_host() { return nullptr; }
  virtual bool is_in_closed_shadow_tree() { return false; }

  // What a click does. Only the first target of the path that has such behaviour gets the calls:
  // the first before the listeners, and one of the other two after them.
  virtual bool HasActivationBehavior() const { return false; }
  virtual void LegacyPreActivationBehavior() {}
  virtual void LegacyCanceledActivationBehavior() {}
  virtual void ActivationBehavior(Event& /*click*/) {}

  // True for the window, the document, its root element and its body: their touch and wheel
  // listeners are passive unless they say otherwise.
  virtual bool HasPassiveListenersByDefault() const { return false; }
  // Whose handler of this type `onfoo` means: a body passes some on to the window. May be null.
  virtual EventTarget* TargetOfEventHandler(std::string_view /*type*/) { return this; }
  // Where a content attribute's code looks for names, innermost first: element, form, document.
  virtual std::vector<script::Value> EventHandlerScopes() { return {}; }
  // After a listener or handler was added or removed.
  virtual void DidChangeListeners(std::string_view /*type*/) {}
  // After `onfoo` was given a value. This is how `onmessage` starts a port.
  virtual void DidSetEventHandler(std::string_view /*type*/) {}

  // For the rest of web/events.
  ListenerList* listeners() const { return listeners_.get(); }
  ListenerList& EnsureListeners();

  void Trace(script::Tracer& tracer) const override;

 private:
  std::unique_ptr<ListenerList> listeners_;
};

// Declares `onload` and `onerror` for {"load", "error"}. The types are string literals.
void DeclareEventHandlers(script::Members& members, std::span<const std::string_view> types);
inline void DeclareEventHandlers(script::Members& members,
                                 std::initializer_list<std::string_view> types) {
  DeclareEventHandlers(members, std::span(types.begin(), types.end()));
}

}  // namespace web
