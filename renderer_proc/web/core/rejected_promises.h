#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {

// HTML, "Unhandled promise rejections".
class RejectedPromises : public script::Object {
 public:
  explicit RejectedPromises(GlobalScope& scope) : scope_(scope) {}

  void DidReject(const script::Promise& promise) { about_to_be_notified_.push_back(promise); }
  void DidHandle(const script::Promise& promise);
  // At the end of each microtask checkpoint.
  void Notify();

 private:
  void FireUnhandledRejection(const script::Promise& promise);
  bool Fire(const char* type, const script::Promise& promise, bool cancelable);

  GlobalScope& scope_;
  std::vector<script::Promise> about_to_be_notified_;
  // Those that were reported, by id so as not to keep them alive.
  absl::flat_hash_set<uint64_t> outstanding_;
};

}  // namespace web
