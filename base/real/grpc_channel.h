#pragma once

#include "base/fd.h"
#include "base/process.h"
#include "base/shared_memory.h"

namespace proto {
class OpenChannel;
}

namespace base::real {

// Makes a gRPC stream of a connected socket, and gives it to `process` as a Channel. A server gets
// its end when the client's call arrives.
void OpenGrpcChannel(Process& process, const proto::OpenChannel& open, Fd socket,
                     SharedMemory memory);

}  // namespace base::real
