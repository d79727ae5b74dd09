#pragma once

#include <string>

#include "absl/status/statusor.h"

// The secret that a connection must show to a daemon. It is shared as a file.
namespace base::real {

absl::StatusOr<std::string> ReadToken(const std::string& path);

// Puts a random token in the file, for its owner's eyes only, unless the file exists.
absl::StatusOr<std::string> ReadOrMakeToken(const std::string& path);

// Takes the same time wherever the two differ.
bool TokensMatch(const std::string& shown, const std::string& token);

}  // namespace base::real
