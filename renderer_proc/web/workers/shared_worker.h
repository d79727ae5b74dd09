#pragma once

#include <optional>
#include <string>

#include "renderer_proc/web/events/event_target.h"

namespace web {

class MessagePort;

// A connection to the one worker that has this URL and name. The browser process knows whether
// there is one, and in which renderer.
class SharedWorker : public EventTarget {
 public:
  static const script::Interface<SharedWorker> kInterface;

  SharedWorker(const std::string& url, const std::optional<script::Value>& name_or_options);

  MessagePort& port() const { return *port_; }
  // It may yet hear that the script could not be loaded.
  bool HasPendingActivity() const override { return HasAnyListener(); }
  void Trace(script::Tracer& tracer) const override;

 private:
  MessagePort* port_ = nullptr;
};

}  // namespace web
