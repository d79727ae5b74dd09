#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "proto/viewer.pb.h"

// The TOML that the server reads. It is all in one source, as the library is slow to compile.
namespace viewer {

// Adds each folder of `folder` that has a lesson.toml, in order of name, or else what is wrong
// with it.
void AddLessons(const std::filesystem::path& folder, proto::Welcome& welcome);

// The `file` of each route in a routes file. Throws Problem.
std::vector<std::string> FilesOfRoutes(const std::string& text, const std::string& name);

}  // namespace viewer
