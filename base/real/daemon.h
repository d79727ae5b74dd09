#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "base/fd.h"
#include "base/launcher.h"

namespace proto {
class JoinSession;
}

// In a container, a role's program runs as a daemon: the launcher's arm in that container. It
// starts a fresh child for each run and hands it TCP connections, so the child is the same as on
// one machine, and never listens or connects.
namespace base::real {

[[noreturn]] void RunDaemon(RoleKind kind, const std::string& address,
                            const std::string& token_file);

// Returns a socket whose other end the daemon at `address` gives to the child of a session.
absl::StatusOr<Fd> JoinSessionAt(const std::string& address, const std::string& token,
                                 const proto::JoinSession& join);

}  // namespace base::real
