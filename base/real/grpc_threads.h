#pragma once

// gRPC starts five threads for timers and background work, two of which wake every second. A stream
// with no deadline on a connected socket needs none of them, and an idle page should wake no
// thread.
namespace base::real {

// Call before gRPC starts: its EventEngine is then made only if something uses it.
void DeferGrpcEventEngine();

// Call after.
void StopGrpcTimerThread();

}  // namespace base::real
