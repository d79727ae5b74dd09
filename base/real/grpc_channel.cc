#include "base/real/grpc_channel.h"

#include <condition_variable>
#include <deque>

#include "base/real/grpc_call.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

constexpr size_t kMostUnsent = size_t{4} << 20;
constexpr size_t kMostUnhandled = size_t{16} << 20;

// What a message counts for against those limits. Even an empty one takes time to deal with.
size_t Weight(const std::string& message) { return message.size() + 1024; }

const char* PathOf(Method method) {
  switch (method) {
    case Method::kRendererControl:
      return "/proto.Renderer/Control";
    case Method::kNetworkControl:
      return "/proto.Network/Control";
    case Method::kNetworkLoad:
      return "/proto.Network/Load";
    case Method::kGpuControl:
      return "/proto.Gpu/Control";
    case Method::kGpuFrames:
      return "/proto.Gpu/Frames";
    case Method::kSimulationControl:
      return "/proto.Simulation/Control";
    case Method::kPluginControl:
      return "/proto.Plugin/Control";
    case Method::kPluginPage:
      return "/proto.Plugin/Page";
  }
  return "";
}

// The sending half of a channel. A message goes out from the sender's own thread if no write is
// under way. Otherwise it queues, and the `ipc` thread writes the queue in few system calls.
class Outflow : public std::enable_shared_from_this<Outflow> {
 public:
  explicit Outflow(std::shared_ptr<GrpcCall> call) : call_(std::move(call)) {}

  void Send(std::string message) {
    std::unique_lock lock(mutex_);
    if (broken_) return;
    unsent_ += Weight(message);
    queue_.push_back(std::move(message));
    if (!writing_) WriteNext(lock);
  }

  void WaitForRoom() {
    std::unique_lock lock(mutex_);
    if (unsent_ > kMostUnsent) drained_.wait(lock, [this] { return queue_.empty(); });
  }

  // Ends the stream after what has been sent.
  void Close() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    if (!writing_) WriteNext(lock);
  }

 private:
  void WriteNext(std::unique_lock<std::mutex>& lock) {
    writing_ = !queue_.empty();
    if (!writing_) {
      drained_.notify_all();
      if (closing_ && !broken_) call_->WriteEnd([call = call_](bool) {});
      return;
    }
    const std::string message = std::move(queue_.front());
    queue_.pop_front();
    unsent_ -= Weight(message);
    const bool more_follows = !queue_.empty();
    lock.unlock();
    call_->Write(message, more_follows,
                 [self = shared_from_this()](bool succeeded) { self->DidWrite(succeeded); });
  }

  void DidWrite(bool succeeded) {
    std::unique_lock lock(mutex_);
    if (!succeeded) {
      broken_ = true;
      queue_.clear();
    }
    WriteNext(lock);
  }

  std::shared_ptr<GrpcCall> call_;
  std::mutex mutex_;
  std::condition_variable drained_;
  std::deque<std::string> queue_;
  size_t unsent_ = 0;
  bool writing_ = false;
  bool closing_ = false;
  bool broken_ = false;
};

// The receiving half. While it does not read, HTTP/2's flow control holds the sender back.
class Inflow : public std::enable_shared_from_this<Inflow> {
 public:
  explicit Inflow(std::shared_ptr<GrpcCall> call) : call_(std::move(call)) {}

  void SetListener(Channel::Listener listener) {
    const std::lock_guard lock(listener_mutex_);
    listener_ = std::move(listener);
  }

  void Read() {
    call_->Read([self = shared_from_this()](std::optional<std::string> message) {
      self->DidRead(std::move(message));
    });
  }

  void DidHandleMessage() {
    std::unique_lock lock(mutex_);
    unhandled_ -= weights_.front();
    weights_.pop_front();
    if (!paused_ || unhandled_ > kMostUnhandled / 2) return;
    paused_ = false;
    lock.unlock();
    Read();
  }

 private:
  void DidRead(std::optional<std::string> message) {
    const std::lock_guard lock(listener_mutex_);
    if (!message) {
      if (listener_.on_closed) listener_.on_closed();
      return;
    }
    // Once the channel is closed, we read on only to see the peer's end of the stream.
    if (!listener_.on_message) return Read();
    const bool has_room = CountUnhandled(Weight(*message));
    listener_.on_message(std::move(*message));
    if (has_room) Read();
  }

  bool CountUnhandled(size_t weight) {
    const std::lock_guard lock(mutex_);
    weights_.push_back(weight);
    unhandled_ += weight;
    paused_ = unhandled_ > kMostUnhandled;
    return !paused_;
  }

  std::shared_ptr<GrpcCall> call_;
  std::mutex listener_mutex_;
  Channel::Listener listener_;
  std::mutex mutex_;
  std::deque<size_t> weights_;
  size_t unhandled_ = 0;
  bool paused_ = false;
};

class GrpcChannel : public Channel {
 public:
  GrpcChannel(const ChannelInfo& info, const std::shared_ptr<GrpcCall>& call, SharedMemory memory)
      : Channel(info),
        outflow_(std::make_shared<Outflow>(call)),
        inflow_(std::make_shared<Inflow>(call)),
        memory_(std::move(memory)) {}

  ~GrpcChannel() override {
    inflow_->SetListener({});
    outflow_->Close();
  }

  void Listen(Listener listener) override {
    inflow_->SetListener(std::move(listener));
    inflow_->Read();
  }
  void DidHandleMessage() override { inflow_->DidHandleMessage(); }
  void Send(std::string message) override { outflow_->Send(std::move(message)); }
  void WaitForRoom() override { outflow_->WaitForRoom(); }
  std::span<std::byte> shared_memory() override { return memory_.bytes(); }

 private:
  // Shared with the read and the write that are under way.
  std::shared_ptr<Outflow> outflow_;
  std::shared_ptr<Inflow> inflow_;
  SharedMemory memory_;
};

}  // namespace

void OpenGrpcChannel(Process& process, const proto::OpenChannel& open, Fd socket,
                     SharedMemory memory) {
  const ChannelInfo info = {static_cast<Method>(open.method()), open.id(), open.peer()};
  auto give = [&process, info, memory = std::move(memory)](std::unique_ptr<GrpcCall> call) mutable {
    process.GiveChannel(std::make_unique<GrpcChannel>(info, std::move(call), std::move(memory)));
  };
  if (open.is_client()) {
    give(GrpcCall::Start(std::move(socket), PathOf(info.method)));
  } else {
    GrpcCall::Accept(std::move(socket), PathOf(info.method), std::move(give));
  }
}

}  // namespace base::real
