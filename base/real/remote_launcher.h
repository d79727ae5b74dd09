#pragma once

#include <map>

#include "base/real/real_launcher.h"

namespace base::real {

struct Daemons {
  std::map<RoleKind, std::string> addresses;
  std::string token_file;
};

// Has daemons in other containers start the children, and connects them by TCP.
std::unique_ptr<RealLauncher> MakeRemoteLauncher(Process& browser, Daemons daemons);

}  // namespace base::real
