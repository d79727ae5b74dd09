#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "proto/network.pb.h"

namespace net {

// Parses the TOML of a routes file, which stands in for a page's back end (docs/network.md). Files
// that it names are found beside `file_name`. An error reads "FILE:LINE: cause".
absl::StatusOr<proto::Routes> ParseRoutes(std::string_view text, const std::string& file_name);

}  // namespace net
