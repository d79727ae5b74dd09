#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace base {

// Numbers the processes of one run. It is not the operating system's pid.
using ProcessId = uint32_t;
constexpr ProcessId kBrowserProcess = 0;

// The streaming methods that proto/ declares.
enum class Method {
  kRendererControl,
  kNetworkControl,
  kNetworkLoad,
  kGpuControl,
  kGpuFrames,
  kSimulationControl,
  kPluginControl,
  kPluginPage,
};

// The size of Channel::shared_memory for a method.
constexpr size_t SharedMemorySize(Method method) {
  return method == Method::kGpuFrames ? size_t{32} << 20 : 0;
}

struct ChannelInfo {
  Method method = {};
  uint32_t id = 0;  // The same at both ends.
  ProcessId peer = 0;
};

// One end of a long-lived stream of messages between two processes, in order, in both directions.
// Role code uses it through an Endpoint.
class Channel {
 public:
  // Both are called on a thread of the transport's, and must not block.
  struct Listener {
    std::function<void(std::string message)> on_message;
    std::function<void()> on_closed;
  };

  explicit Channel(const ChannelInfo& info) : info_(info) {}
  // Closes the stream. The listener is not called afterwards.
  virtual ~Channel() = default;

  const ChannelInfo& info() const { return info_; }

  // Nothing is delivered before this is called.
  virtual void Listen(Listener listener) = 0;

  // Says that one delivered message has been dealt with. The transport stops reading while too
  // many have not, which bounds the receiver's queue.
  virtual void DidHandleMessage() = 0;

  // May be called from any thread, and never blocks. On a closed channel it does nothing.
  virtual void Send(std::string message) = 0;

  // Blocks while much is waiting to be sent, which bounds the sender's queue. For a thread that
  // runs script, which can produce without end.
  virtual void WaitForRoom() = 0;

  // Memory that both ends see, for bulk data; pages are paid for once written. Only kGpuFrames
  // has any, and only when both ends are on one machine. Otherwise it is empty.
  virtual std::span<std::byte> shared_memory() = 0;

 private:
  ChannelInfo info_;
};

}  // namespace base
