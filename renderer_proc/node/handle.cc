#include "renderer_proc/node/handle.h"

#include "absl/cleanup/cleanup.h"
#include "script/bindings.h"

namespace node {

const script::Interface<Handle> Handle::kInterface("Handle", nullptr, [](script::Members& members) {
  members.Method("ref", &Handle::Ref);
  members.Method("unref", &Handle::Unref);
  members.Method("hasRef", &Handle::has_ref);
});

Handle& Handle::Set(bool active, bool has_ref) {
  referenced_count_ -= is_active_ && has_ref_;
  is_active_ = active;
  has_ref_ = has_ref;
  referenced_count_ += is_active_ && has_ref_;
  return *this;
}

void Handle::Run(std::string_view kind, absl::FunctionRef<void()> after) {
  const script::Value callback = callback_;
  const std::vector<script::Value> arguments(arguments_.begin(), arguments_.end());
  NodeScope::Current().RunCallback(kind, callback, [&](const base::JsLane& lane) {
    const absl::Cleanup finally = after;
    callback.Apply(lane, wrapper(), arguments);
  });
}

}  // namespace node
