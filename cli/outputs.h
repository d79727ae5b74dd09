#pragma once

#include "base/time.h"
#include "cli/arguments.h"

namespace analysis {
class Timeline;
}
namespace proto {
class Extras;
class RunOutcome;
}  // namespace proto

// The files that a run writes.
namespace cli {

// Throws BadInput before the run, so that a long one is not lost to a mistyped folder.
void PrepareOutputs(const RunArguments& arguments);

// "0001-17ms.png", for the filmstrip.
std::string FrameFileName(int number, base::Duration time);

// Writes all that it can, and adds each failure to `outcome`.
void WriteOutputs(const RunArguments& arguments, const analysis::Timeline& timeline,
                  const proto::Extras& frames, proto::RunOutcome& outcome);
void AddOutputFailure(proto::RunOutcome& outcome, const std::string& complaint);

}  // namespace cli
