#include "base/simulated/simulated_channel.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/shared_memory.h"
#include "base/simulated/simulated_process.h"

namespace base::simulated {
namespace {

// A sender that is this far ahead of the receiver waits, as for a full socket.
constexpr size_t kMostUnhandled = 20'000;
constexpr Duration kRoomCheckPeriod = 1ms;

// A message, or nothing for the end of the stream.
using Arrival = std::optional<std::string>;

// One direction of a channel.
struct Inbox {
  SimulatedProcess* receiver = nullptr;
  Method method = {};
  std::optional<Channel::Listener> listener;
  std::vector<Arrival> early;  // What came before there was a listener.
  size_t unhandled = 0;
  TimePoint last_arrival;
  bool closed = false;

  void Receive(Arrival arrival) {
    if (closed) return;
    if (!listener) {
      early.push_back(std::move(arrival));
    } else if (arrival) {
      listener->on_message(std::move(*arrival));
    } else {
      listener->on_closed();
    }
  }
};

// The bytes that are paid for. A seeded run is to be the same whether or not it is traced, and
// wherever its objects lie in memory, which the names of a frame's tiles depend on.
size_t PricedSize(Method method, std::string_view message) {
  if (method == Method::kGpuFrames) return 0;
  // Every message starts with its trace id, if it has one: field 1, a varint.
  constexpr char kTraceIdTag = 1 << 3;
  if (!message.starts_with(kTraceIdTag)) return message.size();
  const auto last = std::ranges::find_if(message.substr(1), [](uint8_t b) { return b < 0x80; });
  return message.end() - std::min(last + 1, message.end());
}

// Sends to `peer` from the process that `own` belongs to.
void Transmit(const Inbox& own, const std::shared_ptr<Inbox>& peer, Arrival arrival) {
  if (own.closed || peer->closed) return;
  SimulatedProcess& receiver = *peer->receiver;
  const TimePoint time =
      receiver.clock().MessageArrivalTime(arrival ? PricedSize(own.method, *arrival) : 0);
  // Jitter never lets one message overtake another.
  peer->last_arrival = std::max(peer->last_arrival, time);
  receiver.ipc_runner().PostAt(
      peer->last_arrival, TaskRunner::kUnrecorded,
      [peer, arrival = std::move(arrival)]() mutable { peer->Receive(std::move(arrival)); });
}

void Close(Inbox& own, const std::shared_ptr<Inbox>& peer) {
  Transmit(own, peer, std::nullopt);
  own.closed = true;
}

class SimulatedChannel : public Channel {
 public:
  SimulatedChannel(const ChannelInfo& info, std::shared_ptr<Inbox> own, std::shared_ptr<Inbox> peer,
                   std::shared_ptr<SharedMemory> memory)
      : Channel(info), own_(std::move(own)), peer_(std::move(peer)), memory_(std::move(memory)) {
    own_->receiver->WhenEnded([weak = std::weak_ptr(own_), peer = peer_] {
      if (const std::shared_ptr<Inbox> inbox = weak.lock()) Close(*inbox, peer);
    });
  }

  ~SimulatedChannel() override { Close(*own_, peer_); }

  void Listen(Listener listener) override {
    own_->listener = std::move(listener);
    for (Arrival& arrival : std::exchange(own_->early, {})) own_->Receive(std::move(arrival));
  }

  void DidHandleMessage() override { --own_->unhandled; }

  void Send(std::string message) override {
    ++peer_->unhandled;
    Transmit(*own_, peer_, std::move(message));
  }

  void WaitForRoom() override {
    if (own_->receiver->clock().scheduler().in_task_runner()) return;  // It cannot be stopped.
    while (peer_->unhandled > kMostUnhandled && !peer_->closed) {
      own_->receiver->Sleep(kRoomCheckPeriod);
    }
  }

  std::span<std::byte> shared_memory() override { return memory_->bytes(); }

 private:
  std::shared_ptr<Inbox> own_;
  std::shared_ptr<Inbox> peer_;
  std::shared_ptr<SharedMemory> memory_;
};

}  // namespace

std::array<std::unique_ptr<Channel>, 2> MakeChannel(const std::array<ChannelEnd, 2>& ends) {
  const size_t size = SharedMemorySize(ends[0].info.method);
  auto memory = std::make_shared<SharedMemory>(SharedMemory::Unshared(size));
  auto first = std::make_shared<Inbox>(Inbox{ends[0].process, ends[0].info.method});
  auto second = std::make_shared<Inbox>(Inbox{ends[1].process, ends[1].info.method});
  return {std::make_unique<SimulatedChannel>(ends[0].info, first, second, memory),
          std::make_unique<SimulatedChannel>(ends[1].info, second, first, memory)};
}

}  // namespace base::simulated
