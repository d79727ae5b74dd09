#pragma once

#include <memory>

#include "base/process.h"

namespace network {

// The network process: it does every load of every renderer.
std::unique_ptr<base::Role> StartRole(base::Process& process);

}  // namespace network
