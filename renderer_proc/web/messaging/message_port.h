#pragma once

#include <optional>

#include "renderer_proc/web/events/event_target.h"
#include "renderer_proc/web/messaging/message_pipe.h"

namespace web {

// HTML, "Channel messaging".
class MessagePort : public EventTarget {
 public:
  static const script::Interface<MessagePort> kInterface;

  explicit MessagePort(PipeEnd pipe) : pipe_(std::move(pipe)) {}

  // It has been closed or transferred.
  bool is_detached() const { return !pipe_; }

  void PostMessage(const script::Value& message, const std::optional<script::Value>& options);
  // For a transfer.
  PipeEnd TakePipe();
  void Start();
  void Close();

  void DidSetEventHandler(std::string_view type) override {
    if (type == "message") Start();
  }
  bool HasPendingActivity() const override;

 private:
  static void Declare(script::Members& members);

  PipeEnd pipe_;
};

class MessageChannel : public script::Object {
 public:
  static const script::Interface<MessageChannel> kInterface;

  MessageChannel();

  MessagePort& port1() const { return *port1_; }
  MessagePort& port2() const { return *port2_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(port1_, port2_); }

 private:
  MessagePort* port1_;
  MessagePort* port2_;
};

}  // namespace web
