#include "renderer_proc/web/messaging/port_bridge.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/web/messaging/wire_message.h"

namespace web {

// Closing one end can call back about another.
PortBridge::~PortBridge() { std::exchange(ports_, {}); }

uint64_t PortBridge::Add(PipeEnd end, std::function<void()> on_failure) {
  // A port that was closed before it was transferred arrives closed.
  if (!end) end = std::move(PipeEnd::NewPipe().first);
  const std::lock_guard lock(mutex_);
  const uint64_t number = std::exchange(next_number_, next_number_ + 2);
  ports_[number] = {std::move(end), std::move(on_failure)};
  return number;
}

void PortBridge::Start(uint64_t number) {
  std::unique_lock lock(mutex_);
  const auto port = ports_.find(number);
  if (port == ports_.end()) return;
  const std::shared_ptr<Mailbox> incoming = port->second.end.incoming().shared_from_this();
  const std::shared_ptr<Mailbox> outgoing = port->second.end.outgoing().shared_from_this();
  lock.unlock();
  incoming->Forward([this, number](const script::Serialized& message) { Send(number, message); });
  outgoing->WhenClosed([this, number] { DidCloseHere(number); });
}

PipeEnd PortBridge::Accept(uint64_t number) {
  auto [ours, pages] = PipeEnd::NewPipe();
  {
    const std::lock_guard lock(mutex_);
    ports_[number] = {std::move(ours)};
  }
  Start(number);
  return std::move(pages);
}

void PortBridge::Send(uint64_t number, const script::Serialized& message) {
  const std::shared_ptr<WireMessage> wire = WireMessage::From(message);
  proto::RendererToBrowser envelope;
  proto::PortMessage& out = *envelope.mutable_port_message();
  out.set_port(number);
  out.set_data(std::move(wire->bytes));
  for (PipeEnd& end : wire->ports) out.add_ports(Add(std::move(end)));
  if (!message.foreign()) browser_.WaitForRoom();
  browser_.Send("port message", envelope);
  for (const uint64_t transferred : out.ports()) Start(transferred);
}

void PortBridge::Receive(proto::PortMessage& message) {
  if (message.is_closed()) {
    const auto port = Take(message.port());
    if (port && message.has_failed() && port.mapped().on_failure) port.mapped().on_failure();
    return;
  }
  const auto wire = std::make_shared<WireMessage>(std::move(*message.mutable_data()));
  for (const uint64_t number : message.ports()) wire->ports.push_back(Accept(number));
  std::unique_lock lock(mutex_);
  const auto port = ports_.find(message.port());
  if (port == ports_.end()) return;
  const std::shared_ptr<Mailbox> mailbox = port->second.end.outgoing().shared_from_this();
  lock.unlock();
  mailbox->Post(script::Serialized(wire));
}

void PortBridge::DidCloseHere(uint64_t number) {
  if (!Take(number)) return;
  proto::RendererToBrowser message;
  message.mutable_port_message()->set_port(number);
  message.mutable_port_message()->set_is_closed(true);
  browser_.Send("port closed", message);
}

std::map<uint64_t, PortBridge::Port>::node_type PortBridge::Take(uint64_t number) {
  const std::lock_guard lock(mutex_);
  return ports_.extract(number);
}

}  // namespace web
