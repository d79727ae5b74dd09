#include "base/endpoint.h"

#include "proto/settings.pb.h"

namespace base {

EndpointBase::EndpointBase(Process& process, std::unique_ptr<Channel> channel)
    : process_(process),
      channel_(std::move(channel)),
      count_(process.CountMessages(channel_->info().id)) {}

EndpointBase::~EndpointBase() = default;

void EndpointBase::SendBytes(std::string bytes) {
  ++count_->sent;
  channel_->Send(std::move(bytes));
}

void EndpointBase::ListenForBytes(TaskRunner& runner, Parser parse,
                                  std::function<void()> on_closed) {
  const Duration latency(process_.options().settings().ipc().latency());
  // A small message does not overtake a large one.
  auto arrival = [&clock = process_.clock(), latency,
                  last = std::make_shared<TimePoint>()](size_t bytes) {
    return *last = std::max(*last, clock.Now() + latency + clock.MessagePadding(bytes));
  };
  // Work that is already posted when this endpoint is destroyed finds the channel gone.
  const std::weak_ptr<Channel> weak_channel = channel_;
  auto closed = std::make_shared<bool>(false);

  auto close = [&runner, arrival, weak_channel, closed, on_closed = std::move(on_closed)] {
    if (std::exchange(*closed, true) || !on_closed) return;
    runner.PostAt(arrival(0), "channel closed", [weak_channel, on_closed] {
      if (!weak_channel.expired()) on_closed();
    });
  };

  auto receive = [=, parse = std::move(parse), count = count_.get()](const std::string& bytes) {
    if (*closed) return;
    std::optional<Delivery> delivery = parse(bytes);
    if (!delivery) return close();
    TaskRunner& target = *delivery->runner;
    target.PostAt(arrival(bytes.size()), TaskRunner::kUnrecorded,
                  [weak_channel, count, message = std::move(*delivery)]() mutable {
                    const std::shared_ptr<Channel> channel = weak_channel.lock();
                    if (!channel) return;
                    const trace::Slice slice(trace::Category::kRpc, "", message.trace_id);
                    ++count->received;
                    channel->DidHandleMessage();
                    message.handle();
                  });
  };

  channel_->Listen({.on_message = receive, .on_closed = close});
}

}  // namespace base
