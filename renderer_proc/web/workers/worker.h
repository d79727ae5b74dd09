#pragma once

#include <optional>
#include <string>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/workers/worker_thread.h"

namespace web {

struct WorkerOptions {
  std::string name;
  bool is_module = false;

  void ReadFrom(const script::Dictionary& options);
};

// Throws unless the text is a URL of the calling script's origin.
net::Url ResolveWorkerUrl(const std::string& text);

// HTML, "Web workers", from the side that starts one.
class Worker : public EventTarget {
 public:
  static const script::Interface<Worker> kInterface;

  Worker(const net::Url& url, const WorkerOptions& options);

  void PostMessage(const script::Value& message, const std::optional<script::Value>& options);
  void Terminate();

  bool HasPendingActivity() const override {
    return !has_ended_ || (pipe_ && pipe_.incoming().has_messages());
  }

 private:
  void Start(WorkerStart start);
  void DidRunScript();
  void DidFail(const WorkerError& error);

  GlobalScope& scope_;
  PipeEnd pipe_;  // Empty once terminated.
  // Chromium: the owner keeps messages until it hears that the worker's script has run.
  std::optional<std::vector<script::Serialized>> early_messages_{std::in_place};
  std::optional<WorkerThread> thread_;
  bool has_ended_ = false;
};

}  // namespace web
