#include "renderer_proc/web/events/wheel_listeners.h"

#include "renderer_proc/web/core/global_scope.h"

namespace web {

void WheelListeners::SetBlocking(EventTarget& target, bool blocks) {
  const auto found = targets_.find(&target);
  if (blocks == (found != targets_.end() && found->second.get())) return;
  if (blocks) {
    targets_[&target] = script::Weak(target);
  } else {
    targets_.erase(found);
  }
  ++version_;
  scope_.loop().RequestFrame();  // The compositor learns of it in a commit.
}

std::vector<script::Root<EventTarget>> WheelListeners::BlockingTargets() {
  absl::erase_if(targets_, [](const auto& entry) { return !entry.second.get(); });
  std::vector<script::Root<EventTarget>> targets;
  targets.reserve(targets_.size());
  for (const auto& entry : targets_) targets.emplace_back(entry.second.get());
  return targets;
}

}  // namespace web
