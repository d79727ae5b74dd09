// browsersim-simulation: every role in one process, on the virtual clock.

#include "base/real/run_child.h"
#include "cli/simulation.h"
#include "gpu_proc/gpu_role.h"
#include "network_proc/curl_client.h"
#include "network_proc/network_role.h"
#include "renderer_proc/renderer_role.h"

int main(int argc, char** argv) {
  using base::RoleKind;
  base::real::RunRecorder(argc, argv, RoleKind::kSimulation, [](auto& process, auto trace_memory) {
    const auto start_network = [](base::Process& own) {
      return network::StartRole(own, *new network::CurlClient);
    };
    return cli::HostSimulation(process, trace_memory,
                               {{RoleKind::kRenderer, renderer::StartRole},
                                {RoleKind::kNetwork, start_network},
                                {RoleKind::kGpu, gpu::StartRole}});
  });
}
