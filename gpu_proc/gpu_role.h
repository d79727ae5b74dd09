#pragma once

#include <memory>

#include "base/process.h"

namespace gpu {

std::unique_ptr<base::Role> StartRole(base::Process& process);

}  // namespace gpu
