#include "browser_proc/file_reader.h"

#include <sys/stat.h>

#include <algorithm>

#include "base/files.h"
#include "proto/renderer.pb.h"

namespace browser {
namespace {

using Send = std::function<void(proto::FileResult)>;

constexpr uint64_t kPartSize = uint64_t{1} << 20;
constexpr uint64_t kLargestFile = uint64_t{512} << 20;

// These return an error number, or zero.

// Sends all parts but the last, which it leaves in `result`.
int Read(const base::OpenedFile& file, proto::FileResult& result, const Send& send) {
  if (S_ISDIR(file.mode)) return EISDIR;
  if (!file.fd) return EACCES;
  if (file.size > kLargestFile) return EFBIG;
  for (uint64_t left = file.size;;) {
    std::string part = file.Read(std::min(left, kPartSize));
    left -= part.size();
    if (left == 0 || part.empty()) {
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

int Perform(const std::string& root, const proto::FileRequest& request, proto::FileResult& result,
            const Send& send) {
  const base::OpenedFile file =
      base::OpenInside({root, request.path(), request.operation() == proto::FileRequest::LIST});
  if (file.error) return file.error;
  switch (request.operation()) {
    case proto::FileRequest::READ:
      return Read(file, result, send);
    case proto::FileRequest::STAT:
      result.set_mode(file.mode);
      result.set_size(file.size);
      result.set_modified_ms(base::ToMilliseconds(file.modified));
      return 0;
    case proto::FileRequest::LIST:
      result.mutable_names()->Assign(file.names.begin(), file.names.end());
      return 0;
    default:
      return EINVAL;
  }
}

}  // namespace

void AnswerFileRequest(const std::filesystem::path& root, const proto::FileRequest& request,
                       const Send& send) {
  proto::FileResult result;
  result.set_id(request.id());
  result.set_error(Perform(root, request, result, send));
  send(std::move(result));
}

}  // namespace browser
