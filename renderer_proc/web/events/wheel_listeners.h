#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/web/events/event_target.h"

namespace web {

class GlobalScope;

// The targets with a wheel listener that is not passive. Such a listener may cancel a scroll, so
// over them the compositor has to wait for the main thread. One for each realm.
class WheelListeners : public script::Object {
 public:
  explicit WheelListeners(GlobalScope& scope) : scope_(scope) {}

  void SetBlocking(EventTarget& target, bool blocks);

  // In no particular order.
  std::vector<script::Root<EventTarget>> BlockingTargets();
  // Changes whenever a target is added or removed.
  uint64_t version() const { return version_; }

 private:
  GlobalScope& scope_;
  absl::flat_hash_map<const EventTarget*, script::Weak<EventTarget>> targets_;
  uint64_t version_ = 0;
};

}  // namespace web
