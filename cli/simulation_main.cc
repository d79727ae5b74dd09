// browsersim-simulation: every role in one process, on the virtual clock.

#include "base/real/run_child.h"
#include "cli/simulation.h"
#include "gpu_proc/gpu_role.h"
#include "plugin_proc/plugin_role.h"
#include "renderer_proc/renderer_role.h"
#include "renderer_proc/text/font_files.h"

int main(int argc, char** argv) {
  using base::RoleKind;
  base::real::RunRecorder(argc, argv, RoleKind::kSimulation, [](auto& process, auto trace_memory) {
    return cli::HostSimulation(process, trace_memory,
                               {{RoleKind::kRenderer, renderer::StartRole},
                                {RoleKind::kGpu, gpu::StartRole},
                                {RoleKind::kPlugin, plugin::StartRole}},
                               text::ListFontFiles());
  });
}
