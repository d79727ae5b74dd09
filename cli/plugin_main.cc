#include "base/real/run_child.h"
#include "base/real/sandbox.h"
#include "plugin_proc/plugin_role.h"

int main(int argc, char** argv) {
  base::real::RunChild(argc, argv, base::RoleKind::kPlugin, [](base::Process& process) {
    base::real::EnterSandbox({});
    return plugin::StartRole(process);
  });
}
