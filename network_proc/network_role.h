#pragma once

#include <memory>

#include "base/process.h"
#include "network_proc/transfers.h"

namespace network {

// The network process: it does every load of every renderer.
std::unique_ptr<base::Role> StartRole(base::Process& process, Transfers& transfers);

}  // namespace network
