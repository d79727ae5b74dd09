#pragma once

#include <list>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/web/core/global_scope.h"

// What ResizeObserver and IntersectionObserver have in common.
namespace view {

// The elements that one observer watches, in order, each with what was last reported of it. It
// keeps none of them alive.
template <typename State>
class Targets {
 public:
  bool empty() const { return entries_.empty(); }

  State* Find(const dom::Element& element) {
    const auto found = index_.find(&element);
    return found != index_.end() && found->second->target.get() ? &found->second->state : nullptr;
  }
  void Add(dom::Element& element, const State& state) {
    Remove(element);
    index_[&element] = entries_.insert(entries_.end(), {&element, script::Weak(element), state});
  }
  void Remove(const dom::Element& element) {
    if (const auto found = index_.extract(&element)) entries_.erase(found.mapped());
  }
  void Clear() { *this = {}; }

  // `visit(element, state)` must not run script.
  template <typename Visit>
  void ForEach(Visit visit) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
      if (dom::Element* element = entry->target.get()) {
        visit(*element, entry++->state);
      } else {
        index_.erase(entry->address);
        entry = entries_.erase(entry);
      }
    }
  }

 private:
  struct Entry {
    const dom::Element* address;
    script::Weak<dom::Element> target;
    State state;
  };
  std::list<Entry> entries_;
  absl::flat_hash_map<const dom::Element*, typename std::list<Entry>::iterator> index_;
};

// A realm's observers of one kind that have work to do, which this keeps alive.
template <typename Observer>
class ActiveObservers : public script::Object {
 public:
  static ActiveObservers& Current() { return web::GlobalScope::Current().Get<ActiveObservers>(); }
  explicit ActiveObservers(web::GlobalScope& /*scope*/) {}

  // For the order of the callbacks, which is the order in which the observers were made.
  uint64_t NewSerial() { return ++serial_; }

  void Activate(Observer& observer) {
    const auto place =
        std::ranges::lower_bound(observers_, observer.serial(), {}, &Observer::serial);
    if (place == observers_.end() || *place != &observer) observers_.insert(place, &observer);
  }

  // A copy, as callbacks may start and stop observers.
  std::vector<script::Root<Observer>> Snapshot() {
    std::erase_if(observers_, [](const Observer* observer) { return observer->is_idle(); });
    return {observers_.begin(), observers_.end()};
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(observers_); }

 private:
  std::vector<Observer*> observers_;
  uint64_t serial_ = 0;
};

}  // namespace view
