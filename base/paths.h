#pragma once

#include <algorithm>
#include <filesystem>

namespace base {

// Whether `path` is `folder` or lies under it. Both must be canonical.
inline bool IsInside(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace base
