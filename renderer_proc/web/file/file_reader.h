#pragma once

#include "renderer_proc/web/events/event_target.h"
#include "renderer_proc/web/file/blob.h"

namespace web {

// https://w3c.github.io/FileAPI/#APIASynch
class FileReader : public EventTarget {
 public:
  static const script::Interface<FileReader> kInterface;

  void Trace(script::Tracer& tracer) const override;

 private:
  enum class State { kEmpty, kLoading, kDone };
  using Packager = std::function<script::Value(const std::string& bytes)>;

  static void Declare(script::Members& members);
  void Read(const Blob& blob, Packager package);
  void Deliver(uint64_t read, const std::string& bytes, const Packager& package);
  void Abort();
  // A listener that starts another read takes `loadend` away from this one.
  void FireLastEvents(const char* type, size_t size);

  State state_ = State::kEmpty;
  uint64_t current_read_ = 0;
  script::Traced result_ = script::Value::Null();
  script::Traced error_ = script::Value::Null();
};

}  // namespace web
