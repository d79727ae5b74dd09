#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/process.h"
#include "base/trace.h"

namespace base {

// The part of an Endpoint that is the same for all message types.
class EndpointBase {
 public:
  const ChannelInfo& info() const { return channel_->info(); }
  void WaitForRoom() { channel_->WaitForRoom(); }
  std::span<std::byte> shared_memory() { return channel_->shared_memory(); }

 protected:
  struct Delivery {
    TaskRunner* runner;
    trace::Id trace_id;
    Closure handle;
  };
  // Returns nothing for a malformed message.
  using Parser = std::function<std::optional<Delivery>(const std::string& bytes)>;

  EndpointBase(Process& process, std::unique_ptr<Channel> channel);
  ~EndpointBase();

  void SendBytes(std::string bytes);
  void ListenForBytes(TaskRunner& runner, Parser parse, std::function<void()> on_closed);

 private:
  Process& process_;
  std::shared_ptr<Channel> channel_;
  std::shared_ptr<MessageCount> count_;
};

// One end of a channel, which sends `Outgoing` messages and receives `Incoming` ones. It records
// them in the trace, adds ipc.latency, and counts them so that the end of a run can be known.
//
// Destroy it on the runner that it listens on. No handler is called afterwards.
template <typename Outgoing, typename Incoming>
class Endpoint : public EndpointBase {
 public:
  struct Listener {
    // Called on the runner, once for each message, in order. It may move from the message.
    std::function<void(Incoming&)> on_message;
    // Called on the runner after the last message: the peer has gone, or sent a malformed message.
    std::function<void()> on_closed;
    // If set, picks another runner for a message. It is called on the transport's thread.
    std::function<TaskRunner&(const Incoming&)> route;
  };

  Endpoint(Process& process, std::unique_ptr<Channel> channel)
      : EndpointBase(process, std::move(channel)) {}

  // May be called from any thread. `name` labels the message in the trace.
  void Send(std::string_view name, Outgoing& message) {
    message.set_trace_id(trace::Post(name));
    SendBytes(message.SerializeAsString());
  }

  void Listen(TaskRunner& runner, Listener listener) {
    auto shared = std::make_shared<Listener>(std::move(listener));
    auto parse = [&runner, shared](const std::string& bytes) -> std::optional<Delivery> {
      auto message = std::make_unique<Incoming>();
      if (!message->ParseFromString(bytes)) return std::nullopt;
      TaskRunner& target = shared->route ? shared->route(*message) : runner;
      const trace::Id id = message->trace_id();
      return Delivery{&target, id,
                      [shared, parsed = std::move(message)] { shared->on_message(*parsed); }};
    };
    ListenForBytes(runner, parse, shared->on_closed);
  }
};

}  // namespace base
