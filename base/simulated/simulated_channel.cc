#include "base/simulated/simulated_channel.h"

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

class SimulatedChannel : public Channel {
 public:
  SimulatedChannel(const ChannelInfo& info, std::shared_ptr<Inbox> own, std::shared_ptr<Inbox> peer,
                   std::shared_ptr<SharedMemory> memory)
      : Channel(info), own_(std::move(own)), peer_(std::move(peer)), memory_(std::move(memory)) {}

  ~SimulatedChannel() override {
    own_->closed = true;
    Transmit(std::nullopt);
  }

  void Listen(Listener listener) override {
    own_->listener = std::move(listener);
    for (Arrival& arrival : std::exchange(own_->early, {})) own_->Receive(std::move(arrival));
  }

  void DidHandleMessage() override { --own_->unhandled; }

  void Send(std::string message) override {
    ++peer_->unhandled;
    Transmit(std::move(message));
  }

  void WaitForRoom() override {
    if (own_->receiver->clock().scheduler().in_task_runner()) return;  // It cannot be stopped.
    while (peer_->unhandled > kMostUnhandled && !peer_->closed) {
      own_->receiver->Sleep(kRoomCheckPeriod);
    }
  }

  std::span<std::byte> shared_memory() override { return memory_->bytes(); }

 private:
  void Transmit(Arrival arrival) {
    if (peer_->closed) return;
    SimulatedProcess& receiver = *peer_->receiver;
    // Jitter never lets one message overtake another.
    peer_->last_arrival = std::max(peer_->last_arrival, receiver.clock().MessageArrivalTime());
    receiver.ipc_runner().PostAt(peer_->last_arrival, TaskRunner::kUnrecorded,
                                 [inbox = peer_, arrival = std::move(arrival)]() mutable {
                                   inbox->Receive(std::move(arrival));
                                 });
  }

  std::shared_ptr<Inbox> own_;
  std::shared_ptr<Inbox> peer_;
  std::shared_ptr<SharedMemory> memory_;
};

}  // namespace

std::array<std::unique_ptr<Channel>, 2> MakeChannel(const std::array<ChannelEnd, 2>& ends) {
  const size_t size = SharedMemorySize(ends[0].info.method);
  auto memory = std::make_shared<SharedMemory>(size > 0 ? SharedMemory(size) : SharedMemory());
  auto first = std::make_shared<Inbox>(Inbox{.receiver = ends[0].process});
  auto second = std::make_shared<Inbox>(Inbox{.receiver = ends[1].process});
  return {std::make_unique<SimulatedChannel>(ends[0].info, first, second, memory),
          std::make_unique<SimulatedChannel>(ends[1].info, second, first, memory)};
}

}  // namespace base::simulated
