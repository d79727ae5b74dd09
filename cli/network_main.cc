#include "base/real/run_child.h"
#include "network_proc/curl_client.h"
#include "network_proc/network_role.h"

int main(int argc, char** argv) {
  network::CurlClient curl;
  base::real::RunChild(argc, argv, base::RoleKind::kNetwork, [&curl](base::Process& process) {
    return network::StartRole(process, curl);
  });
}
