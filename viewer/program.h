#pragma once

#include <filesystem>

#include "proto/viewer.pb.h"

// A program's files, between the disk and the message. Both functions throw Problem.
namespace viewer {

constexpr size_t kMaxProgramSize = size_t{4} << 20;
constexpr int kMaxProgramFiles = 200;

// Adds the pages, the actions and the routes, whose paths count from `root`. Then it adds each file
// under `root` that one of those mentions, and so on. The rest of the folder may be private.
void LoadFiles(const std::filesystem::path& root, proto::Program& program);

// The program is not trusted: nothing is written outside `root`.
void SaveFiles(const proto::Program& program, const std::filesystem::path& root);

}  // namespace viewer
