#include "base/real/run_child.h"
#include "network_proc/network_role.h"

int main(int argc, char** argv) {
  base::real::RunChild(argc, argv, base::RoleKind::kNetwork, network::StartRole);
}
