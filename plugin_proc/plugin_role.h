#pragma once

#include <memory>

#include "base/process.h"

namespace plugin {

std::unique_ptr<base::Role> StartRole(base::Process& process);

}  // namespace plugin
