#include "base/real/run_child.h"
#include "gpu_proc/gpu_role.h"

int main(int argc, char** argv) {
  base::real::RunChild(argc, argv, base::RoleKind::kGpu, gpu::StartRole);
}
