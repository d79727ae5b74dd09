#pragma once

#include <vector>

#include "renderer_proc/node/node_scope.h"

namespace node {

// What a Timeout and an Immediate share: a callback, and a say in whether the loop goes on.
class Handle : public script::Object {
 public:
  static const script::Interface<Handle> kInterface;

  // `referenced_count` counts the active handles that keep the loop alive.
  Handle(size_t& referenced_count, const script::Value& callback,
         const std::vector<script::Value>& arguments)
      : referenced_count_(referenced_count),
        callback_(callback),
        arguments_(arguments.begin(), arguments.end()) {}

  // Active: waiting for its turn.
  bool is_active() const { return is_active_; }
  void SetActive(bool active) { Set(active, has_ref_); }
  bool has_ref() const { return has_ref_; }
  Handle& Ref() { return Set(is_active_, true); }
  Handle& Unref() { return Set(is_active_, false); }

  // Runs the callback, and then `after` before any tick, even if the callback throws.
  void Run(std::string_view kind, absl::FunctionRef<void()> after);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(callback_, arguments_); }

 private:
  Handle& Set(bool active, bool has_ref);

  size_t& referenced_count_;
  script::Traced callback_;
  std::vector<script::Traced> arguments_;
  bool is_active_ = false;
  bool has_ref_ = true;
};

}  // namespace node
