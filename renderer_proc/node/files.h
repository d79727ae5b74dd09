#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/functional/any_invocable.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/loop/event_loop.h"
#include "renderer_proc/web/core/services.h"

namespace node {

// A renderer can open no file, so `fs` asks the browser's storage thread, which stands in for
// libuv's thread pool. It lives as long as the process.
class Files {
 public:
  using Operation = proto::FileRequest::Operation;
  using Done = absl::AnyInvocable<void(proto::FileResult)>;

  explicit Files(web::BrowserLink& browser) : browser_(browser) {}

  // For the thread that hears from the browser.
  void DidAnswer(proto::FileResult& part);

  // For the main thread.
  void Connect(loop::EventLoop& loop) { loop_ = &loop; }
  proto::FileResult Wait(Operation operation, const std::string& path);
  // `done` is called in a poll phase.
  void Start(Operation operation, const std::string& path, Done done);
  bool keeps_loop_alive() const { return !callbacks_.empty(); }

 private:
  struct Request {
    // Empty for one that the main thread is blocked on.
    std::string task_name;
    Operation operation = {};
    std::string path;
    proto::FileResult result;
    bool is_complete = false;
  };

  uint64_t Send(Operation operation, const std::string& path, std::string task_name);
  proto::FileResult Take(uint64_t id);
  void DidOpen(uint64_t id, Operation operation);
  void Complete(uint64_t id, proto::FileResult result, std::span<const char* const> steps_left);

  web::BrowserLink& browser_;
  loop::EventLoop* loop_ = nullptr;
  uint64_t last_id_ = 0;
  std::map<uint64_t, Done> callbacks_;

  std::mutex mutex_;
  std::map<uint64_t, Request> requests_;
};

}  // namespace node
