#include "renderer_proc/web/messaging/message_port.h"

#include "base/strings.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "script/bindings.h"

namespace web {

const script::Interface<MessagePort> MessagePort::kInterface("MessagePort",
                                                             &EventTarget::kInterface, Declare);

void MessagePort::Declare(script::Members& members) {
  members.Method("postMessage", &MessagePort::PostMessage);
  members.Method("start", &MessagePort::Start);
  members.Method("close", &MessagePort::Close);
  DeclareEventHandlers(members, {"message", "messageerror"});
  members.Transferable([](MessagePort& self) {
    return [pipe = std::make_shared<PipeEnd>(self.TakePipe())]() -> script::Object& {
      return script::New<MessagePort>(std::move(*pipe));
    };
  });
}

PipeEnd MessagePort::TakePipe() {
  if (pipe_) pipe_.incoming().Pause();
  return std::move(pipe_);
}

void MessagePort::PostMessage(const script::Value& message,
                              const std::optional<script::Value>& options) {
  const std::vector<script::Value> transfer = ReadTransferList(options);
  for (size_t i = 0; i < transfer.size(); ++i) {
    if (transfer[i].object() != this) continue;
    throw script::DomException("DataCloneError",
                               base::StrCat("Port at index ", i, " contains the source port."));
  }
  script::Serialized serialized = SerializeMessage(message, transfer);
  if (pipe_) pipe_.outgoing().Post(std::move(serialized));
}

void MessagePort::Start() {
  if (!pipe_) return;
  loop::EventLoop& loop = GlobalScope::Current().loop();
  const bool is_textbook = loop.scheduler().policy() == loop::Scheduler::Policy::kTextbook;
  pipe_.incoming().Open(
      loop, "port message",
      [this](const script::Serialized& message) { FireMessage(*this, message); },
      is_textbook ? Mailbox::Pace::kOnArrival : Mailbox::Pace::kAfterHandling);
}

void MessagePort::Close() { pipe_ = {}; }

bool MessagePort::HasPendingActivity() const {
  return pipe_ && pipe_.incoming().is_open() &&
         (!pipe_.outgoing().is_closed() || pipe_.incoming().has_messages());
}

const script::Interface<MessageChannel> MessageChannel::kInterface(
    "MessageChannel", nullptr, [](script::Members& members) {
      members.Constructor<MessageChannel>();
      members.Attribute("port1", &MessageChannel::port1);
      members.Attribute("port2", &MessageChannel::port2);
    });

MessageChannel::MessageChannel() {
  auto [first, second] = PipeEnd::NewPipe();
  port1_ = &script::New<MessagePort>(std::move(first));
  port2_ = &script::New<MessagePort>(std::move(second));
}

}  // namespace web
