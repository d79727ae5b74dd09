#pragma once

#include <filesystem>
#include <functional>

namespace proto {
class FileRequest;
class FileResult;
}  // namespace proto

namespace browser {

// Answers a renderer's request with one result or more. Only what lies under `root`, which must
// hold no symbolic link, can be seen. It waits for the disk, so it runs on the `storage` thread.
void AnswerFileRequest(const std::filesystem::path& root, const proto::FileRequest& request,
                       const std::function<void(proto::FileResult)>& send);

}  // namespace browser
