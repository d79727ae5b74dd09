#include "renderer_proc/web/events/listener_list.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/events/wheel_listeners.h"

namespace web {

bool IsPassiveByDefault(const EventTarget& target, std::string_view type) {
  return (type == "wheel" || type == "mousewheel" || type == "touchstart" || type == "touchmove") &&
         target.HasPassiveListenersByDefault();
}

void ListenerList::Add(std::string_view type, Listener listener) {
  const size_t index = IndexOf(type);
  if (index == groups_.size()) groups_.push_back({.type = std::string(type)});
  groups_[index].listeners.push_back(std::move(listener));
  ++size_;
  DidChange(type);
}

void ListenerList::Remove(std::string_view type, Listener& listener) {
  if (listener.signal) listener.signal->RemoveAlgorithm(listener.abort_algorithm);
  listener = {.removed = true};
  --size_;
  ++removed_count_;
  DropRemoved();
  DidChange(type);
}

Listener* ListenerList::FindIf(std::string_view type,
                               absl::FunctionRef<bool(const Listener&)> matches) {
  const size_t index = IndexOf(type);
  if (index == groups_.size()) return nullptr;
  for (Listener& listener : groups_[index].listeners) {
    if (!listener.removed && matches(listener)) return &listener;
  }
  return nullptr;
}

Listener* ListenerList::Find(std::string_view type, const script::Value& callback, bool capture) {
  return FindIf(type, [&](const Listener& each) {
    return each.callback == callback && each.capture == capture && !each.is_handler;
  });
}

Listener* ListenerList::FindHandler(std::string_view type) {
  return FindIf(type, [](const Listener& each) { return each.is_handler; });
}

void ListenerList::ForEach(std::string_view type, absl::FunctionRef<bool(Listener&)> visit) {
  const size_t group = IndexOf(type);
  if (group == groups_.size()) return;
  ++visitors_;
  const absl::Cleanup leave = [this] {
    --visitors_;
    DropRemoved();
  };
  // By index, since a listener may add others, and so move the vectors.
  const size_t count = groups_[group].listeners.size();
  for (size_t i = 0; i < count; ++i) {
    Listener& listener = groups_[group].listeners[i];
    if (!listener.removed && !visit(listener)) break;
  }
}

size_t ListenerList::IndexOf(std::string_view type) const {
  return std::ranges::find(groups_, type, &Group::type) - groups_.begin();
}

// Waits until half are removed, so that each removal costs a constant on average.
void ListenerList::DropRemoved() {
  if (visitors_ > 0 || removed_count_ <= size_) return;
  for (Group& group : groups_) {
    std::erase_if(group.listeners, [](const Listener& each) { return each.removed; });
  }
  std::erase_if(groups_, [](const Group& each) { return each.listeners.empty(); });
  removed_count_ = 0;
}

void ListenerList::DidChange(std::string_view type) {
  if (type == "wheel") {
    const bool blocks = FindIf(type, [](const Listener& each) { return !each.passive; });
    GlobalScope::Current().Get<WheelListeners>().SetBlocking(target_, blocks);
  }
  target_.DidChangeListeners(type);
}

}  // namespace web
