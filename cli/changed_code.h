#pragma once

#include <optional>
#include <string>

namespace proto {
class RunOptions;
class RunPlan;
}  // namespace proto

namespace cli {

// Compares the HTML, scripts and style sheets on a replay's tapes with the files that the `given`
// plan would read, and tells of the first line that differs. Data may change freely, as a replay
// takes it from the tapes.
std::optional<std::string> FindChangedCode(const proto::RunOptions& replay,
                                           const proto::RunPlan& recorded,
                                           const proto::RunPlan& given);

}  // namespace cli
