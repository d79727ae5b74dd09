#include "base/real/file_broker.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include "base/files.h"
#include "base/real/message_socket.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

// Room for the names in a very large folder.
constexpr uint32_t kLongestMessage = 64 << 20;

bool SendAnswer(const MessageSocket& socket, const OpenedFile& file) {
  proto::FileAnswer answer;
  answer.set_error(file.error);
  answer.set_mode(file.mode);
  answer.set_size(file.size);
  answer.set_modified(file.modified.count());
  answer.mutable_names()->Assign(file.names.begin(), file.names.end());
  return socket.Send(answer, file.fd ? std::vector{file.fd.get()} : std::vector<int>());
}

OpenedFile Ask(const MessageSocket& socket, const FileQuery& query) {
  proto::FileQuestion question;
  question.set_root(query.root);
  question.set_path(query.path);
  question.set_list_folder(query.list_folder);
  socket.Send(question);
  proto::FileAnswer answer;
  std::optional<std::vector<Fd>> fds = socket.Receive(answer);
  if (!fds) return {.error = EIO};
  return {.error = answer.error(),
          .mode = answer.mode(),
          .size = answer.size(),
          .modified = Duration(answer.modified()),
          .fd = fds->empty() ? Fd() : std::move(fds->front()),
          .names = {answer.names().begin(), answer.names().end()}};
}

}  // namespace

void ServeFiles(Fd socket) {
  const MessageSocket child(std::move(socket), kLongestMessage);
  proto::ReadableRoots readable;
  if (!child.Receive(readable)) return;
  for (proto::FileQuestion question; child.Receive(question);) {
    const bool allowed =
        std::ranges::find(readable.roots(), question.root()) != readable.roots().end();
    const OpenedFile file =
        allowed ? OpenInside({question.root(), question.path(), question.list_folder()})
                : OpenedFile{.error = EACCES};
    if (!SendAnswer(child, file)) return;
  }
}

void UseFileBroker(Fd socket, const std::vector<std::string>& roots) {
  const auto launcher = std::make_shared<MessageSocket>(std::move(socket), kLongestMessage);
  proto::ReadableRoots readable;
  readable.mutable_roots()->Assign(roots.begin(), roots.end());
  launcher->Send(readable);
  SetFileBroker([launcher, one_at_a_time = std::make_shared<std::mutex>()](const FileQuery& query) {
    const std::lock_guard lock(*one_at_a_time);
    return Ask(*launcher, query);
  });
}

}  // namespace base::real
