#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "browser_proc/peer.h"

namespace browser {

// The network and GPU processes. They keep nothing that cannot be made again, so one that dies is
// simply started anew, and its clients are given new channels to it.
class Services {
 public:
  using Network = PeerOf<proto::BrowserToNetwork, proto::NetworkToBrowser>;
  using Gpu = PeerOf<proto::BrowserToGpu, proto::GpuToBrowser>;

  Services(Context& context, std::function<void(proto::GpuToBrowser&)> on_gpu_message);

  void Start();
  // Null once it has been given up on, or if it died as the run was ending.
  Network* network() { return network_ ? &*network_ : nullptr; }
  Gpu* gpu() { return gpu_ ? &*gpu_ : nullptr; }

  // Gives the client a channel of kNetworkLoad or kGpuFrames, now and after each restart.
  void Serve(const Peer& client, base::Method method);
  // Says what the screen is to show.
  void Show(const proto::ShowRenderer& shown);

 private:
  void StartNetwork();
  void StartGpu();
  void Connect(base::Method method, const Peer& server);
  void SendShown();
  void DidLoseClient(const Peer& service, base::ProcessId client);
  bool ShouldRestart(const char* role, const std::string& why, CrashCount& crashes);

  Context& context_;
  std::function<void(proto::GpuToBrowser&)> on_gpu_message_;
  std::vector<std::pair<base::ProcessId, base::Method>> clients_;
  proto::ShowRenderer shown_;
  CrashCount network_crashes_;
  CrashCount gpu_crashes_;
  std::optional<Network> network_;
  std::optional<Gpu> gpu_;
};

}  // namespace browser
