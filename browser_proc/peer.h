#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/endpoint.h"
#include "base/launcher.h"

namespace browser {

// A child process and the browser's channel to it, whatever its role. It lives on the `ui` thread.
class Peer {
 public:
  // What the browser hears from every child.
  class Observer {
   public:
    virtual ~Observer() = default;
    virtual void DidConnect(Peer& peer) = 0;
    // `why` completes "the gpu process ...".
    virtual void DidLose(Peer& peer, const std::string& why) = 0;
  };
  struct Context {
    base::Process& browser;
    base::Launcher& launcher;
    base::TaskRunner& ui;
    Observer& observer;
  };

  virtual ~Peer() = default;

  base::ProcessId id() const { return id_; }
  const char* name() const { return base::RoleName(kind_); }
  bool alive() const { return alive_; }
  // Its channel has closed, and the observer will soon be told why.
  bool dying() const { return alive_ && channel_closed_; }

  virtual void AskForIdleReport() = 0;

 protected:
  // Launches the process.
  Peer(const Context& context, base::RoleKind kind);

  const Context& context() const { return context_; }
  void DidOpenChannel();
  void DidCloseChannel();

 private:
  void Lose(const std::string& why);

  Context context_;
  base::RoleKind kind_;
  bool connected_ = false;
  bool channel_closed_ = false;
  bool alive_ = true;
  // A process can end while the browser is still launching the others.
  std::optional<std::string> early_exit_;
  std::unique_ptr<base::Alarm> exit_deadline_;
  base::ProcessId id_;
};

template <typename Outgoing, typename Incoming>
class PeerOf : public Peer {
 public:
  PeerOf(const Context& context, base::RoleKind kind, std::function<void(Incoming&)> on_message)
      : Peer(context, kind), on_message_(std::move(on_message)) {}

  // Takes the browser's end of the role's Control channel.
  void Adopt(std::unique_ptr<base::Channel> channel) {
    endpoint_.emplace(context().browser, std::move(channel));
    endpoint_->Listen(context().ui,
                      {.on_message = on_message_, .on_closed = [this] { DidCloseChannel(); }});
    DidOpenChannel();
  }

  // Sends the message that `fill` makes of an empty one. Once the channel has been adopted, any
  // thread may send.
  template <typename Fill>
  void Send(std::string_view name, const Fill& fill) {
    Outgoing message;
    fill(message);
    if (endpoint_) endpoint_->Send(name, message);
  }

  void WaitForRoom() { endpoint_->WaitForRoom(); }

  void AskForIdleReport() override {
    Send("report when idle", [](Outgoing& message) { message.mutable_report_when_idle(); });
  }

 private:
  std::function<void(Incoming&)> on_message_;
  std::optional<base::Endpoint<Outgoing, Incoming>> endpoint_;
};

}  // namespace browser
