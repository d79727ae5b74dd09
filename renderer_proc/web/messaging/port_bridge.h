#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "renderer_proc/web/core/services.h"
#include "renderer_proc/web/messaging/message_pipe.h"

namespace proto {
class PortMessage;
}

namespace web {

// Stands in for the ends of a page's pipes that are in other pages. It holds such an end here, and
// passes what arrives at it to the browser process. Any thread may use it.
class PortBridge {
 public:
  explicit PortBridge(BrowserLink& browser) : browser_(browser) {}
  ~PortBridge();

  // Takes an end, and returns its number. Tell the browser of that, then call Start.
  uint64_t Add(PipeEnd end, std::function<void()> on_failure = nullptr);
  void Start(uint64_t number);

  // Returns the page's end of a pipe that the browser has numbered.
  PipeEnd Accept(uint64_t number);
  void Receive(proto::PortMessage& message);

 private:
  struct Port {
    PipeEnd end;
    std::function<void()> on_failure;
  };

  void Send(uint64_t number, const script::Serialized& message);
  void DidCloseHere(uint64_t number);
  std::map<uint64_t, Port>::node_type Take(uint64_t number);

  BrowserLink& browser_;
  std::mutex mutex_;
  std::map<uint64_t, Port> ports_;
  uint64_t next_number_ = 1;
};

}  // namespace web
