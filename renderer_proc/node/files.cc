#include "renderer_proc/node/files.h"

#include <array>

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
    requests_[id] = {std::move(task_name), operation};
  }
  proto::RendererToBrowser message;
  message.mutable_file_request()->set_id(id);
  message.mutable_file_request()->set_operation(operation);
  message.mutable_file_request()->set_path(path);
  browser_.Send("file request", message);
  return id;
}

proto::FileResult Files::Take(uint64_t id) {
  const std::lock_guard lock(mutex_);
  return std::move(requests_.extract(id).mapped().result);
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
  callbacks_[Send(operation, path, kNames[operation])] = std::move(done);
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
  const bool was_read =
      request.operation == proto::FileRequest::READ && request.result.error() == 0;
  loop_->inbox()->Post(kPhase, request.task_name, [this, id = entry->first, was_read] {
    Complete(id, std::span(kStepsAfterOpen).first(was_read ? kStepsAfterOpen.size() : 0));
  });
}

void Files::Complete(uint64_t id, std::span<const char* const> steps_left) {
  if (steps_left.empty()) return callbacks_.extract(id).mapped()(Take(id));
  loop_->QueueTask(kPhase, steps_left.front(),
                   [this, id, steps_left] { Complete(id, steps_left.subspan(1)); });
}

}  // namespace node
