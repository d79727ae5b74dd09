#pragma once

#include <vector>

#include "script/internal/spidermonkey.h"
#include "script/object.h"

namespace script {

class MicrotaskQueue;

// Tells the collector what C++ keeps alive, and destroys the Objects that it finds dead.
//
// Collections are not incremental, so storing a pointer to an Object needs no barrier. Wrappers
// have finalizers, so they are never in the nursery, and only full collections need these roots.
class Heap {
 public:
  static Heap& Current() { return *current; }

  explicit Heap(const MicrotaskQueue& microtasks);
  ~Heap();

  void Link(Value& value) {
    value.next_ = first_root_;
    value.previous_link_ = &first_root_;
    if (first_root_) first_root_->previous_link_ = &value.next_;
    first_root_ = &value;
  }
  static void Unlink(Value& value) {
    *value.previous_link_ = value.next_;
    if (value.next_) value.next_->previous_link_ = value.previous_link_;
    value.previous_link_ = nullptr;
  }

  // An Object under construction cannot be traced yet, so whatever it is given waits here.
  void KeepIfConstructing(Raw raw) {
    if (construction_) newborn_.emplace_back(raw);
  }

  // For a wrapper's finalizer.
  void Destroy(Object& object, JSObject* wrapper);

 private:
  friend class Construction;
  friend class Object;

  void TraceRoots(JSTracer* engine_tracer);
  void CollectIfStressed();

  static thread_local constinit Heap* current;

  const MicrotaskQueue& microtasks_;
  std::vector<Object*> objects_;
  Value* first_root_ = nullptr;
  Construction* construction_ = nullptr;
  std::vector<Value> newborn_;
  const uintptr_t* stack_top_ = nullptr;
  uint32_t stress_interval_ = 0;
  uint32_t made_since_stress_ = 0;
};

namespace internal {

// The calling thread's stack.
std::span<const uintptr_t> ThreadStack();

}  // namespace internal
}  // namespace script
