#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>

#include "base/paths.h"

namespace base {
namespace {

namespace fs = std::filesystem;

std::function<OpenedFile(const FileQuery&)> file_broker;

// These return an error number, or zero.

int Resolve(const FileQuery& query, fs::path& resolved) {
  if (!query.path.starts_with('/') || query.path.find('\0') != std::string::npos) return EINVAL;
  if (query.path.size() >= PATH_MAX) return ENAMETOOLONG;
  std::error_code error;
  const fs::path root = fs::canonical(query.root, error);
  if (error) return error.value();
  resolved = fs::canonical(query.path, error);
  // What is missing is inside the root if its nearest ancestor that exists is.
  fs::path known = query.path;
  for (std::error_code missing = error; missing && known.has_relative_path();) {
    known = known.parent_path();
    resolved = fs::canonical(known, missing);
  }
  return IsInside(resolved, root) ? error.value() : EACCES;
}

int List(const fs::path& folder, std::vector<std::string>& names) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return error.value();
}

int Open(const FileQuery& query, OpenedFile& file) {
  fs::path path;
  if (const int error = Resolve(query, path)) return error;
  struct stat facts = {};
  if (stat(path.c_str(), &facts) != 0) return errno;
  file.mode = facts.st_mode;
  file.size = facts.st_size;
  file.modified = std::chrono::seconds(facts.st_mtim.tv_sec) + Duration(facts.st_mtim.tv_nsec);
  if (query.list_folder) return List(path, file.names);
  if (S_ISREG(file.mode)) {
    file.fd = Fd(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  }
  return 0;
}

}  // namespace

std::string OpenedFile::Read(size_t count) const {
  std::string bytes(count, '\0');
  const ssize_t length = TEMP_FAILURE_RETRY(read(fd.get(), bytes.data(), count));
  bytes.resize(std::max<ssize_t>(length, 0));
  return bytes;
}

OpenedFile OpenInside(const FileQuery& query) {
  if (file_broker) return file_broker(query);
  OpenedFile file;
  file.error = Open(query, file);
  return file;
}

void SetFileBroker(std::function<OpenedFile(const FileQuery&)> broker) {
  file_broker = std::move(broker);
}

}  // namespace base
