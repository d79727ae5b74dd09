#pragma once

#include <optional>
#include <string>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/workers/worker_thread.h"

namespace web {

class MessagePort;

struct WorkerOptions {
  std::string name;
  bool is_module = false;

  void ReadFrom(const script::Dictionary& options);
};

// HTML, "Web workers", from the side that starts one.
class Worker : public EventTarget {
 public:
  static const script::Interface<Worker> kInterface;

  Worker(const net::Url& url, const WorkerOptions& options, WorkerStart::Kind kind);

  bool has_ended() const { return has_ended_; }
  void PostMessage(const script::Value& message, const std::optional<script::Value>& options);
  void Terminate();

  // For a shared worker: who else hears that it could not be loaded.
  void AddClient(EventTarget& client) { clients_.push_back(&client); }

  bool HasPendingActivity() const override {
    return !has_ended_ || (pipe_ && pipe_.incoming().has_messages());
  }
  void Trace(script::Tracer& tracer) const override;

 private:
  void Start(WorkerStart start);
  void DidRunScript();
  void DidFail(const WorkerError& error);

  GlobalScope& scope_;
  PipeEnd pipe_;  // Empty once terminated.
  // Chromium: the owner keeps messages until it hears that the worker's script has run.
  std::optional<std::vector<script::Serialized>> early_messages_{std::in_place};
  std::optional<WorkerThread> thread_;
  std::vector<EventTarget*> clients_;
  bool has_ended_ = false;
};

// A connection to the one worker that has this URL and name.
class SharedWorker : public EventTarget {
 public:
  static const script::Interface<SharedWorker> kInterface;

  SharedWorker(const std::string& url, const std::optional<script::Value>& name_or_options);

  MessagePort& port() const { return *port_; }
  void Trace(script::Tracer& tracer) const override;

 private:
  MessagePort* port_ = nullptr;
};

}  // namespace web
