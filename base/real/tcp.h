#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/fd.h"
#include "base/time.h"

// An address is HOST:PORT.
namespace base::real {

absl::StatusOr<Fd> ListenOn(const std::string& address);
Fd AcceptFrom(const Fd& listener);
int PortOf(const Fd& listener);

// Each address, in numbers, that the host's name stands for. A scaled service has several.
absl::StatusOr<std::vector<std::string>> Resolve(const std::string& address);

// Blocking calls on the connection time out after a few seconds.
absl::StatusOr<Fd> ConnectTo(const std::string& address);

// Returns whether there is something to read, or the end of the stream, within `wait`.
bool AwaitData(const Fd& socket, Duration wait);

// How long a blocking call may take. Zero means no limit.
void SetTimeout(const Fd& socket, std::chrono::seconds timeout);

}  // namespace base::real
