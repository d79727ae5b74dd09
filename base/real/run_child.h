#pragma once

#include <span>

#include "base/launcher.h"
#include "base/process.h"

namespace base::real {

// The whole of a role's main().
[[noreturn]] void RunChild(int argc, char** argv, RoleKind kind, const RoleFactory& start_role);

// The same for a role that records a trace on behalf of others, and is left out of it itself.
using RecorderFactory =
    std::function<std::unique_ptr<Role>(Process&, std::span<std::byte> trace_memory)>;
[[noreturn]] void RunRecorder(int argc, char** argv, RoleKind kind,
                              const RecorderFactory& start_role);

}  // namespace base::real
