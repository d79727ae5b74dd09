#include "browser_proc/file_reader.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>

#include "base/fd.h"
#include "base/paths.h"
#include "base/time.h"
#include "proto/renderer.pb.h"

namespace browser {
namespace {

namespace fs = std::filesystem;
using Send = std::function<void(proto::FileResult)>;

constexpr size_t kPartSize = size_t{1} << 20;
constexpr off_t kLargestFile = off_t{512} << 20;

// These return an error number, or zero.

// Outside the root, a script cannot even learn whether a file exists.
int Resolve(const fs::path& root, const std::string& path, fs::path& resolved) {
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return EINVAL;
  if (path.size() >= PATH_MAX) return ENAMETOOLONG;
  std::error_code error;
  resolved = fs::canonical(path, error);
  if (!error) return base::IsInside(resolved, root) ? 0 : EACCES;
  fs::path known = path;
  std::error_code missing = error;
  while (missing && known.has_relative_path()) {
    known = known.parent_path();
    resolved = fs::canonical(known, missing);
  }
  return base::IsInside(resolved, root) ? error.value() : EACCES;
}

int Stat(const fs::path& path, proto::FileResult& result) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) return errno;
  result.set_mode(file.st_mode);
  result.set_size(file.st_size);
  result.set_modified_ms(base::ToMilliseconds(std::chrono::seconds(file.st_mtim.tv_sec) +
                                              base::Duration(file.st_mtim.tv_nsec)));
  return 0;
}

int List(const fs::path& path, proto::FileResult& result) {
  std::error_code error;
  for (fs::directory_iterator entry(path, error); entry != end(entry); entry.increment(error)) {
    result.add_names(entry->path().filename());
  }
  std::sort(result.mutable_names()->begin(), result.mutable_names()->end());
  return error.value();
}

// Sends all parts but the last, which it leaves in `result`.
int Read(const fs::path& path, proto::FileResult& result, const Send& send) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) return errno;
  if (S_ISDIR(file.st_mode)) return EISDIR;
  if (!S_ISREG(file.st_mode)) return EACCES;  // A pipe or a device may never end.
  if (file.st_size > kLargestFile) return EFBIG;
  const base::Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  if (!fd) return errno;
  for (size_t left = file.st_size;;) {
    std::string part(std::min(left, kPartSize), '\0');
    const ssize_t size = TEMP_FAILURE_RETRY(read(fd.get(), part.data(), part.size()));
    if (size < 0) return errno;
    part.resize(size);
    left -= size;
    if (left == 0 || size == 0) {
      result.set_contents(std::move(part));
      return 0;
    }
    proto::FileResult early;
    early.set_id(result.id());
    early.set_has_more(true);
    early.set_contents(std::move(part));
    send(std::move(early));
  }
}

int Perform(const fs::path& root, const proto::FileRequest& request, proto::FileResult& result,
            const Send& send) {
  fs::path path;
  if (const int error = Resolve(root, request.path(), path)) return error;
  switch (request.operation()) {
    case proto::FileRequest::READ:
      return Read(path, result, send);
    case proto::FileRequest::STAT:
      return Stat(path, result);
    case proto::FileRequest::LIST:
      return List(path, result);
    default:
      return EINVAL;
  }
}

}  // namespace

void AnswerFileRequest(const fs::path& root, const proto::FileRequest& request, const Send& send) {
  proto::FileResult result;
  result.set_id(request.id());
  result.set_error(Perform(root, request, result, send));
  send(std::move(result));
}

}  // namespace browser
