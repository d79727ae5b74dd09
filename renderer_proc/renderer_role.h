#pragma once

#include <memory>

#include "base/process.h"

namespace renderer {

std::unique_ptr<base::Role> StartRole(base::Process& process);

}  // namespace renderer
