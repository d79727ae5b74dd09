#pragma once

#include <string>

#include "base/fd.h"
#include "base/launcher.h"
#include "base/time.h"

namespace proto {
class JoinSession;
}

// In a container, a role's program runs as a daemon: the launcher's arm in that container. It
// starts a fresh child on each request and hands it TCP connections, so the child is the same as
// on one machine, and never listens or connects.
namespace base::real {

// How often a daemon reports on a session. Silence is all that a paused container shows.
constexpr Duration kHeartbeatPeriod = 100ms;

[[noreturn]] void RunDaemon(RoleKind kind, const std::string& address,
                            const std::string& token_file);

// Returns a socket whose other end the daemon at `address` gives to the child of a session. As
// with a local child that has died, failure gives a socket that is closed at its other end.
Fd JoinSessionAt(const std::string& address, const std::string& token,
                 const proto::JoinSession& join);

}  // namespace base::real
