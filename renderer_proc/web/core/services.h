#pragma once

#include <string_view>

#include "base/process.h"

namespace threads {
class HttpThread;
class TimerThread;
}  // namespace threads

namespace proto {
class RendererToBrowser;
}

namespace web {

struct AgentCluster;

// The way to the browser process. May be used from any thread.
class BrowserLink {
 public:
  virtual ~BrowserLink() = default;
  // `name` labels the message in the trace.
  virtual void Send(std::string_view name, proto::RendererToBrowser& message) = 0;
  // Blocks while much is waiting to be sent.
  virtual void WaitForRoom() = 0;
};

// What the page and its workers share. All of it lives as long as the process.
struct Services {
  base::Process& process;
  threads::TimerThread& timer_thread;
  threads::HttpThread& http_thread;
  BrowserLink& browser;
  AgentCluster& agents;
};

}  // namespace web
