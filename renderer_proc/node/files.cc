#include "renderer_proc/node/files.h"

#include <array>

#include "base/strings.h"
#include "base/tape.h"
#include "proto/replay.pb.h"

namespace node {
namespace {

constexpr loop::TaskSource kPhase = loop::TaskSource::kPollPhase;

// Node's readFile goes to the thread pool four times, and so takes at least four turns of the
// loop. Simplified: the file is read in one request, but the turns are kept.
constexpr std::array kStepsAfterOpen = {"readFile: fstat", "readFile: read", "readFile: close"};

}  // namespace

uint64_t Files::Send(Operation operation, const std::string& path, std::string task_name) {
  const uint64_t id = ++last_id_;
  {
    const std::lock_guard lock(mutex_);
    requests_[id] = {std::move(task_name), operation, path};
  }
  proto::RendererToBrowser message;
  message.mutable_file_request()->set_id(id);
  message.mutable_file_request()->set_operation(operation);
  message.mutable_file_request()->set_path(path);
  browser_.Send("file request", message);
  return id;
}

proto::FileResult Files::Take(uint64_t id) {
  std::unique_lock lock(mutex_);
  Request request = std::move(requests_.extract(id).mapped());
  lock.unlock();
  if (!base::Tape::Current()) return std::move(request.result);

  proto::Answer answer;
  if (request.operation == proto::FileRequest::READ) answer.set_path(request.path);
  answer.set_file_result(request.result.SerializeAsString());
  if (answer.ParseFromString(base::RecallText(answer.SerializeAsString()))) {
    request.result.ParseFromString(answer.file_result());
  }
  return std::move(request.result);
}

proto::FileResult Files::Wait(Operation operation, const std::string& path) {
  const uint64_t id = Send(operation, path, {});
  loop_->BlockUntil([&] {
    const std::lock_guard lock(mutex_);
    return requests_[id].is_complete;
  });
  return Take(id);
}

void Files::Start(Operation operation, const std::string& path, Done done) {
  constexpr std::array kNames = {"readFile: open", "stat", "readdir"};
  const std::string name = base::StrCat(kNames[operation], " ", path.substr(path.rfind('/') + 1));
  callbacks_[Send(operation, path, name)] = std::move(done);
}

void Files::DidAnswer(proto::FileResult& part) {
  const std::lock_guard lock(mutex_);
  const auto entry = requests_.find(part.id());
  if (entry == requests_.end()) return;
  Request& request = entry->second;
  std::string contents = std::move(*request.result.mutable_contents()) + part.contents();
  request.result = std::move(part);
  request.result.set_contents(std::move(contents));
  if (request.result.has_more()) return;

  request.is_complete = true;
  if (request.task_name.empty()) return loop_->inbox()->Wake();
  loop_->inbox()->Post(kPhase, request.task_name,
                       [this, id = entry->first, did = request.operation] { DidOpen(id, did); });
}

void Files::DidOpen(uint64_t id, Operation operation) {
  proto::FileResult result = Take(id);
  const bool was_read = operation == proto::FileRequest::READ && result.error() == 0;
  Complete(id, std::move(result),
           std::span(kStepsAfterOpen).first(was_read ? kStepsAfterOpen.size() : 0));
}

void Files::Complete(uint64_t id, proto::FileResult result,
                     std::span<const char* const> steps_left) {
  if (steps_left.empty()) return callbacks_.extract(id).mapped()(std::move(result));
  loop_->QueueTask(kPhase, steps_left.front(),
                   [this, id, result = std::move(result), steps_left]() mutable {
                     Complete(id, std::move(result), steps_left.subspan(1));
                   });
}

}  // namespace node
