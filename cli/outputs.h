#pragma once

#include "base/time.h"
#include "cli/arguments.h"

namespace analysis {
class Timeline;
}

// The files that a run writes. Each function throws BadInput.
namespace cli {

// Before the run, so that a long one is not lost to a mistyped folder.
void PrepareOutputs(const RunArguments& arguments);

// "0001-17ms.png", for the filmstrip.
std::string FrameFileName(int number, base::Duration time);

void WriteOutputs(const RunArguments& arguments, const analysis::Timeline& timeline,
                  const std::string& screenshot);

}  // namespace cli
