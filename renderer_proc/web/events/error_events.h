#pragma once

#include <string>

#include "renderer_proc/web/events/event.h"

namespace web {

struct ErrorEventInit : EventInit {
  std::string message;
  std::string filename;
  uint32_t lineno = 0;
  uint32_t colno = 0;
  script::Value error;

  void ReadFrom(const script::Dictionary& options);
};

// HTML, "Runtime script errors". A global's `onerror` gets the five fields as its arguments.
class ErrorEvent : public Event {
 public:
  static const script::Interface<ErrorEvent> kInterface;

  ErrorEvent(std::string type, const ErrorEventInit& init);

  const std::string& message() const { return message_; }
  const std::string& filename() const { return filename_; }
  uint32_t lineno() const { return lineno_; }
  uint32_t colno() const { return colno_; }
  const script::Traced& error() const { return error_; }

  void Trace(script::Tracer& tracer) const override;

 private:
  std::string message_;
  std::string filename_;
  uint32_t lineno_;
  uint32_t colno_;
  script::Traced error_;
};

struct PromiseRejectionEventInit : EventInit {
  script::Value promise;
  script::Value reason;

  void ReadFrom(const script::Dictionary& options);
};

// HTML, "Unhandled promise rejections".
class PromiseRejectionEvent : public Event {
 public:
  static const script::Interface<PromiseRejectionEvent> kInterface;

  PromiseRejectionEvent(std::string type, const PromiseRejectionEventInit& init);

  void Trace(script::Tracer& tracer) const override;

 private:
  script::Traced promise_;
  script::Traced reason_;
};

}  // namespace web
