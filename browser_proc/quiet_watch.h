#pragma once

#include "browser_proc/context.h"

namespace browser {

// Finds the moment when nothing is left to do, in any process or on the way between two.
//
// Each child answers once it is idle, with its counts of messages. Only a message can make an idle
// process busy again, and the first such message was counted by its sender and not by its receiver.
// So if both ends of every channel agree, the run is quiet. If not, the children are asked again.
//
// Returns true if the run is quiet. Otherwise call it again after the next Context::DidChange.
bool LookForQuiet(Context& context);

}  // namespace browser
