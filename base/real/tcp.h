#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "base/fd.h"
#include "base/time.h"

// An address is HOST:PORT.
namespace base::real {

absl::StatusOr<Fd> ListenOn(const std::string& address);
Fd AcceptFrom(const Fd& listener);
int PortOf(const Fd& listener);

// Tries again until `deadline`, since containers start side by side. Blocking calls on the
// connection time out after a few seconds.
absl::StatusOr<Fd> ConnectTo(const std::string& address, TimePoint deadline);

// How long a blocking call may take. Zero means no limit.
void SetTimeout(const Fd& socket, std::chrono::seconds timeout);

}  // namespace base::real
