#include "renderer_proc/web/events/event_path.h"

namespace web {
namespace {

// Whether `observer` is in the tree of `target`, or in a shadow tree nested in that.
bool IsInTreeOf(EventTarget& target, EventTarget& observer) {
  const EventTarget* host = target.containing_shadow_host();
  if (!host) return true;
  EventTarget* each = observer.containing_shadow_host();
  while (each && each != host) each = each->containing_shadow_host();
  return each != nullptr;
}

bool IsClosedShadowHidden(EventTarget& target, EventTarget& observer) {
  for (EventTarget* each = &target; !IsInTreeOf(*each, observer);
       each = each->containing_shadow_host()) {
    if (each->is_in_closed_shadow_tree()) return true;
  }
  return false;
}

}  // namespace

EventTarget* Retarget(EventTarget* target, EventTarget& observer) {
  while (target && !IsInTreeOf(*target, observer)) target = target->containing_shadow_host();
  return target;
}

void EventPath::Build(const Event& event, EventTarget& shown_target) {
  // A move from one node to another of the same shadow tree is no move at all for its host.
  EventTarget* related = Retarget(event.related_target(), origin_);
  if (related == &origin_ && event.related_target() != &origin_) return;
  steps_.emplace_back(&origin_, &shown_target, related, true);

  EventTarget* target = &origin_;
  bool is_in_shadow_tree = target->containing_shadow_host();
  for (EventTarget* parent = origin_.GetTheParent(event); parent;
       parent = parent->GetTheParent(event)) {
    if (related) related = Retarget(event.related_target(), *parent);
    const bool leaves_shadow_tree = is_in_shadow_tree && !IsInTreeOf(*target, *parent);
    if (leaves_shadow_tree) {
      if (parent == related) return;
      target = parent;
      is_in_shadow_tree = target->containing_shadow_host();
    }
    steps_.emplace_back(parent, target, related, leaves_shadow_tree);
  }
}

EventTarget* EventPath::FindActivationTarget(const Event& event) const {
  if (!event.IsActivationEvent()) return nullptr;
  for (const Step& step : steps_) {
    if ((step.is_at_target || event.bubbles()) && step.invocation_target->HasActivationBehavior()) {
      return step.invocation_target;
    }
  }
  return nullptr;
}

bool EventPath::EndsInShadowTree() const {
  if (steps_.empty()) return false;
  const Step& last = steps_.back();
  return last.target->containing_shadow_host() ||
         (last.related_target && last.related_target->containing_shadow_host());
}

// Simplified: what is hidden goes by where the nodes are now, not where they were at first.
std::vector<EventTarget*> EventPath::SeenFrom(EventTarget& current_target) const {
  std::vector<EventTarget*> seen;
  for (const Step& step : steps_) {
    if (!IsClosedShadowHidden(*step.invocation_target, current_target)) {
      seen.push_back(step.invocation_target);
    }
  }
  return seen;
}

}  // namespace web
