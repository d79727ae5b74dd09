#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/browser.pb.h"

namespace browser {

// Reads an actions file; docs/usage.md has the format. An error starts with "FILE:LINE: ".
absl::StatusOr<std::vector<proto::Action>> ParseActions(std::string_view text,
                                                        std::string_view file_name);
// One action without its time, such as "tab 2".
absl::StatusOr<proto::Action> ParseAction(std::string_view text);

}  // namespace browser
