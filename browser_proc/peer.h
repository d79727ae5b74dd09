#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/endpoint.h"
#include "browser_proc/context.h"

namespace browser {

// A child process and the browser's channel to it, whatever its role. It lives on the `ui` thread.
// Making one launches the process, and destroying it ends the process.
class Peer {
 public:
  // Called once, from a task of its own, so it may destroy the peer. `why` completes "the gpu
  // process ...".
  using LossHandler = std::function<void(const std::string& why)>;

  // Has the channels of a role's Control method handed to their peers.
  static void AdoptChannels(Context& context, base::Method control);

  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer();

  base::ProcessId id() const { return id_; }
  base::RoleKind kind() const { return kind_; }
  const char* name() const { return base::RoleName(kind_); }
  int pid() const { return context_.launcher.Pid(id_); }
  bool is_alive() const { return is_alive_; }
  bool is_stopped() const { return is_stopped_; }
  // It is going or gone, and the loss handler has yet to be told.
  bool is_dying() const { return is_dying_; }

  // What the user can do to it, as with `kill`.
  void Kill();
  void Stop();
  // The browser gives up on it.
  void End(const std::string& why);
  // A stopped process that stays so for process.deadline is treated as dead.
  void SetStopped(bool is_stopped);
  // Another process has lost its channel to this one, which is then either dying or to blame.
  void DidBreakOffWith(const Peer& other);

  // For the quiet watch. A question that is still open is not asked again.
  void AskForIdleReport();
  std::optional<proto::IdleReport> idle_report;
  // It has not been given anything to do, so it is not asked.
  bool is_spare = false;

 protected:
  Peer(Context& context, base::RoleKind kind, base::Method control, LossHandler on_loss);

  Context& context() const { return context_; }
  void DidReportIdle(proto::IdleReport report);
  void DidCloseChannel();

 private:
  virtual void Adopt(std::unique_ptr<base::Channel> channel) = 0;
  virtual void SendIdleQuestion() = 0;
  void DidExit(std::string why);
  void ExpectExit(std::string otherwise);

  Context& context_;
  base::RoleKind kind_;
  LossHandler on_loss_;
  bool is_alive_ = true;
  bool is_dying_ = false;
  bool is_stopped_ = false;
  bool has_exited_ = false;
  bool is_channel_closed_ = false;
  bool owes_idle_report_ = false;
  std::string cause_of_death_;
  std::unique_ptr<base::Alarm> exit_deadline_;
  std::unique_ptr<base::Alarm> stop_deadline_;
  // Posted work finds the peer through this, if it is still there.
  std::shared_ptr<Peer*> self_ = std::make_shared<Peer*>(this);
  base::ProcessId id_;
};

template <typename Outgoing, typename Incoming>
class PeerOf : public Peer {
 public:
  using Endpoint = base::Endpoint<Outgoing, Incoming>;

  PeerOf(Context& context, base::RoleKind kind, base::Method control,
         std::function<void(Incoming&)> on_message, LossHandler on_loss)
      : Peer(context, kind, control, std::move(on_loss)), on_message_(std::move(on_message)) {}

  // Sends the message that `fill` makes of an empty one.
  template <typename Fill>
  void Send(std::string_view name, const Fill& fill) {
    Outgoing message;
    fill(message);
    if (endpoint_) return endpoint_->Send(name, message);
    unsent_.emplace_back(name, std::move(message));
  }

  // For another thread to send on. Let go of it on `ui`.
  const std::shared_ptr<Endpoint>& endpoint() const { return endpoint_; }

 private:
  void Adopt(std::unique_ptr<base::Channel> channel) override {
    endpoint_ = std::make_shared<Endpoint>(context().process, std::move(channel));
    // The endpoint may outlive this peer.
    const auto find = [&peers = context().peers, id = id()] {
      return peers.contains(id) ? static_cast<PeerOf*>(peers.at(id)) : nullptr;
    };
    const auto on_message = [find](Incoming& message) {
      if (PeerOf* self = find()) self->Receive(message);
    };
    const auto on_closed = [find] {
      if (PeerOf* self = find()) self->DidCloseChannel();
    };
    endpoint_->Listen(context().ui, {.on_message = on_message, .on_closed = on_closed});
    for (auto& [name, message] : std::exchange(unsent_, {})) endpoint_->Send(name, message);
  }

  void Receive(Incoming& message) {
    if (!is_alive()) return;
    if (message.has_idle_report()) return DidReportIdle(std::move(*message.mutable_idle_report()));
    // A copy, since handling the message may destroy this peer.
    std::function<void(Incoming&)>{on_message_}(message);
  }

  void SendIdleQuestion() override {
    Send("report when idle", [](Outgoing& message) { message.mutable_report_when_idle(); });
  }

  std::function<void(Incoming&)> on_message_;
  std::shared_ptr<Endpoint> endpoint_;
  std::vector<std::pair<std::string, Outgoing>> unsent_;  // Until the channel comes.
};

}  // namespace browser
