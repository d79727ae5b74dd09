#include "renderer_proc/web/messaging/message_event.h"

#include "base/strings.h"
#include "renderer_proc/web/messaging/message_port.h"
#include "script/bindings.h"

namespace web {

using script::Value;
using Ports = std::vector<script::Root<MessagePort>>;

void MessageEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("data", data);
  options.Read("lastEventId", last_event_id);
  options.Read("origin", origin);
  options.Read("ports", ports);
  source = options.Get("source").As<EventTarget*>();
}

const script::Interface<MessageEvent> MessageEvent::kInterface("MessageEvent", &Event::kInterface,
                                                               Declare);

void MessageEvent::Declare(script::Members& members) {
  using std::optional;
  members.Constructor<MessageEvent, std::string, MessageEventInit>();
  members.Field("data", &MessageEvent::data_);
  members.Field("origin", &MessageEvent::origin_);
  members.Field("lastEventId", &MessageEvent::last_event_id_);
  members.Field("source", &MessageEvent::source_);
  members.Attribute("ports", &MessageEvent::Ports);
  members.Method(
      "initMessageEvent", [](MessageEvent& self, std::string type, optional<bool> bubbles,
                             optional<bool> cancelable, const optional<Value>& data,
                             const optional<std::string>& origin, const optional<std::string>& id,
                             optional<EventTarget*> source, const optional<web::Ports>& ports) {
        if (!self.Initialize(std::move(type), bubbles.value_or(false), cancelable.value_or(false)))
          return;
        self.SetFields({{},
                        data.value_or(Value::Null()),
                        origin.value_or(""),
                        id.value_or(""),
                        source.value_or(nullptr),
                        ports.value_or(web::Ports())});
      });
}

MessageEvent::MessageEvent(std::string type, const MessageEventInit& init)
    : Event(std::move(type), init) {
  SetFields(init);
}

void MessageEvent::SetFields(const MessageEventInit& init) {
  data_ = init.data;
  origin_ = init.origin;
  last_event_id_ = init.last_event_id;
  source_ = init.source;
  ports_.assign(init.ports.begin(), init.ports.end());
  frozen_ports_ = {};
}

Value MessageEvent::Ports() {
  if (frozen_ports_.is_undefined()) {
    frozen_ports_ = Value::From(ports_);
    frozen_ports_.get().Freeze();
  }
  return frozen_ports_;
}

void MessageEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(data_, source_, ports_, frozen_ports_);
}

std::vector<Value> ReadTransferList(const std::optional<Value>& options) {
  std::vector<Value> transfer;
  if (!options) return transfer;
  if (options->is_iterable()) {
    transfer = options->As<std::vector<Value>>();
  } else {
    script::Dictionary(*options).Read("transfer", transfer);
  }
  return transfer;
}

script::Serialized SerializeMessage(const Value& message, const std::vector<Value>& transfer) {
  for (size_t i = 0; i < transfer.size(); ++i) {
    if (!transfer[i].is_object()) {
      throw script::TypeError(base::StrCat("Value at index ", i, " is not an object."));
    }
    const auto* port = script::Cast<MessagePort>(transfer[i]);
    if (port && port->is_detached()) {
      throw script::DomException("DataCloneError",
                                 base::StrCat("Port at index ", i, " is already neutered."));
    }
  }
  return script::Serialized(message, transfer);
}

void FireMessage(EventTarget& target, const script::Serialized& message, MessageEventInit init) {
  const char* type = "message";
  try {
    const script::Serialized::Result result = message.Deserialize();
    init.data = result.value;
    for (script::Object* object : result.transferred) {
      if (auto* port = script::Cast<MessagePort>(object)) init.ports.emplace_back(port);
    }
  } catch (const script::Exception&) {
    type = "messageerror";
  }
  target.Fire(script::New<MessageEvent>(type, init));
}

}  // namespace web
