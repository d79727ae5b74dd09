#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/web/events/event_target.h"
#include "script/structured_clone.h"

namespace web {

class MessagePort;

struct MessageEventInit : EventInit {
  script::Value data = script::Value::Null();
  std::string origin;
  std::string last_event_id;
  script::Root<EventTarget> source;
  std::vector<script::Root<MessagePort>> ports;

  void ReadFrom(const script::Dictionary& options);
};

class MessageEvent : public Event {
 public:
  static const script::Interface<MessageEvent> kInterface;

  MessageEvent(std::string type, const MessageEventInit& init);

  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  void SetFields(const MessageEventInit& init);
  script::Value Ports();

  script::Traced data_;
  std::string origin_;
  std::string last_event_id_;
  EventTarget* source_ = nullptr;
  std::vector<MessagePort*> ports_;
  script::Traced frozen_ports_;
};

// The second argument of postMessage: a list, or an object with `transfer`.
std::vector<script::Value> ReadTransferList(const std::optional<script::Value>& options);
script::Serialized SerializeMessage(const script::Value& message,
                                    const std::vector<script::Value>& transfer);

// Fires `message`, or `messageerror` if the message cannot be read. `init` has the origin and
// source.
void FireMessage(EventTarget& target, const script::Serialized& message,
                 MessageEventInit init = {});

}  // namespace web
