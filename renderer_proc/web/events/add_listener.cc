#include "renderer_proc/web/events/add_listener.h"

#include "renderer_proc/web/events/listener_list.h"
#include "script/convert.h"

namespace web {
namespace {

// The last argument of addEventListener: an object, or a boolean that means `capture`.
struct ListenerOptions {
  bool capture = false;
  bool once = false;
  std::optional<bool> passive;
  script::Root<AbortSignal> signal;
};

bool ReadCapture(const std::optional<script::Value>& options) {
  return options && (options->is_object() ? options->Get("capture") : *options).As<bool>();
}

ListenerOptions ReadOptions(const std::optional<script::Value>& value) {
  ListenerOptions options = {.capture = ReadCapture(value)};
  if (!value || !value->is_object()) return options;
  const script::Dictionary dictionary(*value);
  dictionary.Read("once", options.once);
  dictionary.Read("passive", options.passive);
  dictionary.Read("signal", options.signal);
  return options;
}

void CheckCallback(const script::Value& callback) {
  if (!callback.is_object() && !callback.is_nullish()) {
    throw script::TypeError("parameter 2 is not of type 'Object'.");
  }
}

void RemoveWhenAborted(EventTarget& target, std::string_view type, Listener& listener,
                       AbortSignal& signal) {
  listener.signal = &signal;
  listener.abort_algorithm =
      signal.AddAlgorithm(&target, [&target, &signal, type = std::string(type)] {
        // Each listener of the signal has an algorithm of its own, and they run in order.
        Listener* oldest = target.listeners()->FindIf(
            type, [&](const Listener& each) { return each.signal == &signal; });
        if (oldest) target.listeners()->Remove(type, *oldest);
      });
}

}  // namespace

void AddEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                      const std::optional<script::Value>& options) {
  CheckCallback(callback);
  const auto [capture, once, passive, signal] = ReadOptions(options);
  if (callback.is_nullish() || (signal && signal->aborted())) return;
  ListenerList& listeners = target.EnsureListeners();
  if (listeners.Find(type, callback, capture)) return;
  Listener listener = {.callback = callback,
                       .capture = capture,
                       .passive = passive.value_or(IsPassiveByDefault(target, type)),
                       .once = once};
  if (signal) RemoveWhenAborted(target, type, listener, *signal);
  listeners.Add(type, std::move(listener));
}

void RemoveEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                         const std::optional<script::Value>& options) {
  CheckCallback(callback);
  const bool capture = ReadCapture(options);
  ListenerList* listeners = target.listeners();
  if (Listener* listener = listeners ? listeners->Find(type, callback, capture) : nullptr) {
    listeners->Remove(type, *listener);
  }
}

}  // namespace web
