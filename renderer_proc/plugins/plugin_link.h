#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/endpoint.h"
#include "proto/plugin.pb.h"
#include "renderer_proc/web/core/global_scope.h"

namespace plugins {

class PluginLink;

// Gives each plugin process that the browser starts for this renderer to the link that has waited
// longest. A new process knows nothing yet, so any will do.
class Switchboard {
 public:
  // The channels are heard on `runner`.
  Switchboard(base::Process& process, base::TaskRunner& runner);

  base::TaskRunner& runner() const { return runner_; }
  // May be called from any thread.
  void AwaitProcess(std::weak_ptr<PluginLink> link);

 private:
  base::TaskRunner& runner_;
  std::mutex mutex_;
  std::deque<std::weak_ptr<PluginLink>> waiting_;
};

// The channel to one plugin process. Its methods are for the page's main thread.
class PluginLink : public std::enable_shared_from_this<PluginLink> {
 public:
  // Each call is a task of the main thread. None comes after Close.
  class Client {
   public:
    virtual ~Client() = default;
    virtual void DidStart(base::ProcessId process) = 0;
    virtual void DidReceive(const std::string& message) = 0;
    virtual void DidDie() = 0;
  };

  PluginLink(web::GlobalScope& page, Switchboard& switchboard, Client& client);

  // Asks the browser for a process. What was sent before follows `start`.
  void Start(proto::StartPlugin start);
  void Send(std::string_view name, proto::PageToPlugin message);
  // Blocks until the plugin answers. Returns nothing if it dies instead.
  std::optional<proto::PluginToPage> Call(std::string argument);
  // The plugin process then ends.
  void Close();

 private:
  friend class Switchboard;

  // These run on the switchboard's runner.
  void Adopt(std::unique_ptr<base::Channel> channel);
  void OnMessage(proto::PluginToPage& message);
  void OnClosed();
  void Tell(const char* task_name, std::function<void(Client&)> news);

  base::Process& process_;
  Switchboard& switchboard_;
  const std::shared_ptr<loop::Inbox> inbox_;
  loop::EventLoop& loop_;
  Client* client_;  // The main thread's. Null once closed.

  std::mutex mutex_;
  web::BrowserLink* browser_;  // Null once closed.
  std::optional<base::Endpoint<proto::PageToPlugin, proto::PluginToPage>> endpoint_;
  std::deque<std::pair<std::string_view, proto::PageToPlugin>> unsent_;
  std::optional<proto::PluginToPage> answer_;
  bool is_dead_ = false;
  base::KeepAlive starting_;
};

}  // namespace plugins
