#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/fd.h"
#include "base/time.h"

// The one way for role code to read a file. It works in the sandbox too, where a broker answers.
namespace base {

struct FileQuery {
  // A folder, or a single file.
  std::string root;
  // Absolute. With dots and symbolic links resolved, it must be `root` or lie under it.
  std::string path;
  bool list_folder = false;
};

struct OpenedFile {
  // An errno, or zero. It is EACCES for all that is outside the root, whether that exists or not.
  int error = 0;
  uint32_t mode = 0;
  uint64_t size = 0;
  Duration modified = {};  // Since 1970.
  // For reading. Only a regular file has one: a pipe or a device could block, or never end.
  Fd fd;
  // With `list_folder`, sorted.
  std::vector<std::string> names;

  // The next `count` bytes, or fewer if the file ends or cannot be read.
  std::string Read(size_t count) const;
};

// Waits for the disk, which takes no virtual time.
OpenedFile OpenInside(const FileQuery& query);

// For the sandbox: has `broker` answer in place of the operating system from now on.
void SetFileBroker(std::function<OpenedFile(const FileQuery&)> broker);

}  // namespace base
