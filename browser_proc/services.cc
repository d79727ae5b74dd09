#include "browser_proc/services.h"

#include "base/strings.h"
#include "base/units.h"

namespace browser {

using base::Method;
using base::RoleKind;

Services::Services(Context& context, std::function<void(proto::GpuToBrowser&)> on_gpu_message)
    : context_(context), on_gpu_message_(std::move(on_gpu_message)) {}

void Services::Start() {
  Peer::AdoptChannels(context_, Method::kNetworkControl);
  Peer::AdoptChannels(context_, Method::kGpuControl);
  StartNetwork();
  StartGpu();
}

void Services::StartNetwork() {
  const auto on_loss = [this](const std::string& why) {
    network_.reset();
    if (ShouldRestart("network", why, network_crashes_)) StartNetwork();
  };
  const auto on_message = [this](proto::NetworkToBrowser& message) {
    DidLoseClient(*network_, message.lost_client());
  };
  network_.emplace(context_, RoleKind::kNetwork, Method::kNetworkControl, on_message, on_loss);
  network_->Send("serve local pages", [this](auto& message) {
    *message.mutable_serve_local_pages() = context_.plan.local_pages();
  });
  Connect(Method::kNetworkLoad, *network_);
}

void Services::StartGpu() {
  const auto on_loss = [this](const std::string& why) {
    gpu_.reset();
    if (!ShouldRestart("gpu", why, gpu_crashes_)) return;
    StartGpu();
    SendShown();
  };
  const auto on_message = [this](proto::GpuToBrowser& message) {
    if (message.has_lost_client()) return DidLoseClient(*gpu_, message.lost_client());
    on_gpu_message_(message);
  };
  gpu_.emplace(context_, RoleKind::kGpu, Method::kGpuControl, on_message, on_loss);
  if (context_.plan.record_filmstrip()) {
    gpu_->Send("record filmstrip", [this](auto& message) {
      // For somebody who is watching, the newest frame matters more than having them all.
      message.mutable_record_filmstrip()->set_live(context_.plan.keep_open());
    });
  }
  Connect(Method::kGpuFrames, *gpu_);
}

void Services::DidLoseClient(const Peer& service, base::ProcessId client) {
  if (context_.peers.contains(client)) context_.peers.at(client)->DidBreakOffWith(service);
}

bool Services::ShouldRestart(const char* role, const std::string& why, CrashCount& crashes) {
  const std::string death = base::StrCat("the ", role, " process ", why);
  if (!context_.is_running()) {
    context_.Notify(death);
    return false;
  }
  if (crashes.Add(context_)) {
    context_.Fail(
        base::ExitStatus::kCrashed, base::StrCat("the ", role, " process keeps crashing"),
        base::StrCat(death, "; giving up on it after ", context_.settings().process().crash_limit(),
                     " crashes within ", base::FormatDuration(CrashCount::kPeriod),
                     " (process.crash_limit)"));
    return false;
  }
  context_.Notify(death + "; starting another");
  return true;
}

void Services::Serve(const Peer& client, Method method) {
  std::erase_if(clients_,
                [this](const auto& each) { return !context_.peers.contains(each.first); });
  clients_.emplace_back(client.id(), method);
  const Peer* server = method == Method::kGpuFrames ? static_cast<Peer*>(gpu()) : network();
  if (server && server->is_alive()) context_.launcher.Connect(method, client.id(), server->id());
}

void Services::Connect(Method method, const Peer& server) {
  for (const auto& [client, wanted] : clients_) {
    const auto peer = context_.peers.find(client);
    if (wanted != method || peer == context_.peers.end() || !peer->second->is_alive()) continue;
    context_.launcher.Connect(method, client, server.id());
  }
}

void Services::Show(const proto::ShowRenderer& shown) {
  if (shown.SerializeAsString() == shown_.SerializeAsString()) return;
  shown_ = shown;
  SendShown();
}

void Services::SendShown() {
  if (!gpu_) return;
  gpu_->Send("show renderer", [this](auto& message) { *message.mutable_show_renderer() = shown_; });
}

}  // namespace browser
