#include "base/real/run_child.h"
#include "renderer_proc/renderer_role.h"

int main(int argc, char** argv) {
  base::real::RunChild(argc, argv, base::RoleKind::kRenderer, renderer::StartRole);
}
