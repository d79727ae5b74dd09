#include "script/internal/heap.h"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/numbers.h"
#include "js/MemoryFunctions.h"
#include "script/engine.h"
#include "script/internal/realm.h"
#include "script/microtask_queue.h"

namespace script {

using internal::Context;
using internal::ObjectOf;

namespace {

constexpr JS::MemoryUse kMemoryUse = JS::MemoryUse::DOMBinding;

// Any of these words may be a pointer into an Object.
[[gnu::noinline, gnu::no_sanitize_address]] std::vector<uintptr_t> SortedStackWords(
    const uintptr_t* top) {
  std::vector<uintptr_t> words;
  for (auto* word = static_cast<const uintptr_t*>(__builtin_frame_address(0)); word < top; ++word) {
    words.push_back(uintptr_t{*word});
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace

std::span<const uintptr_t> internal::ThreadStack() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return {static_cast<const uintptr_t*>(lowest), size / sizeof(uintptr_t)};
}

thread_local constinit Heap* Heap::current = nullptr;

Heap::Heap(const MicrotaskQueue& microtasks)
    : microtasks_(microtasks), stack_top_(std::to_address(internal::ThreadStack().end())) {
  current = this;
  if (const char* text = std::getenv("BROWSERSIM_GC_STRESS")) {
    if (!absl::SimpleAtoi(text, &stress_interval_)) stress_interval_ = 0;
  }
  JS_SetGCParameter(Context(), JSGC_INCREMENTAL_GC_ENABLED, 0);
  JS_SetGCParameter(Context(), JSGC_COMPACTING_ENABLED, 0);
  // The thread's context outlives this heap, and serves its next one too.
  thread_local const bool is_tracing = JS_AddExtraGCRootsTracer(
      Context(),
      [](JSTracer* tracer, void*) {
        if (current) current->TraceRoots(tracer);
      },
      nullptr);
  internal::Check(is_tracing);
}

Heap::~Heap() {
  while (!objects_.empty()) {
    JSObject* wrapper = ObjectOf(objects_.back()->wrapper_.raw());
    internal::SetWrapped(wrapper, nullptr);
    Destroy(*objects_.back(), wrapper);
  }
  while (first_root_) *first_root_ = Value();
  current = nullptr;
}

void Heap::TraceRoots(JSTracer* engine_tracer) {
  Tracer tracer(engine_tracer);
  for (const Value* root = first_root_; root; root = root->next_) tracer.Visit(root->traced_);
  microtasks_.Trace(tracer);

  __builtin_unwind_init();  // Puts the registers on the stack.
  const std::vector<uintptr_t> words = SortedStackWords(stack_top_);
  for (const Object* object : objects_) {
    const auto begin = reinterpret_cast<uintptr_t>(object);
    const auto word = std::ranges::lower_bound(words, begin);
    const bool is_on_stack = word != words.end() && *word < begin + object->size_;
    if (is_on_stack || object->HasPendingActivity()) tracer.Visit(object);
  }
  // The global's class has the engine's own trace hook.
  if (const Object* global = internal::Realm::Current().global_object()) global->Trace(tracer);
}

void Heap::Destroy(Object& object, JSObject* wrapper) {
  JS::RemoveAssociatedMemory(wrapper, object.size_ + object.owned_bytes_, kMemoryUse);
  objects_.back()->heap_index_ = object.heap_index_;
  objects_[object.heap_index_] = objects_.back();
  objects_.pop_back();
  if (object.alive_) *object.alive_ = false;
  delete &object;
}

void Heap::CollectIfStressed() {
  if (stress_interval_ == 0 || ++made_since_stress_ < stress_interval_) return;
  made_since_stress_ = 0;
  CollectGarbage();
}

void Tracer::VisitObject(const Object* object) {
  if (object) VisitTraced(object->wrapper());
}

void Tracer::VisitTraced(const Traced& value) {
  // A Traced is a JS::Heap<JS::Value> in all but name, and the collector may update it.
  auto* heap_value = static_cast<JS::Heap<JS::Value>*>(const_cast<void*>(value.handle().location));
  JS::TraceEdge(static_cast<JSTracer*>(engine_tracer_), heap_value, "browsersim");
}

const Interface<Object> Object::kInterface("Object", nullptr);

Object::Object()
    : wrapper_(Heap::Current().construction_->wrapper_),
      interface_(&Heap::Current().construction_->interface_) {}

Object::~Object() {
  if (alive_) *alive_ = false;
}

void Object::SetOwnedBytes(size_t bytes) {
  JSObject* wrapper = ObjectOf(wrapper_.raw());
  JS::RemoveAssociatedMemory(wrapper, owned_bytes_, kMemoryUse);
  owned_bytes_ = bytes;
  JS::AddAssociatedMemory(wrapper, owned_bytes_, kMemoryUse);
}

Construction::Construction(const InterfaceBase& interface, Wrapper wrapper)
    : interface_(interface) {
  Heap& heap = Heap::Current();
  internal::Realm& realm = internal::Realm::Current();
  heap.CollectIfStressed();
  wrapper_ = wrapper == Wrapper::kNew ? realm.NewWrapper(interface) : realm.MakeGlobal(interface);
  outer_ = std::exchange(heap.construction_, this);
  if (outer_) heap.newborn_.push_back(wrapper_);
}

Construction::~Construction() {
  Heap& heap = Heap::Current();
  heap.construction_ = outer_;
  if (!outer_) heap.newborn_.clear();
}

void Construction::Finish(Object& object, size_t size) {
  Heap& heap = Heap::Current();
  object.size_ = size;
  object.heap_index_ = heap.objects_.size();
  heap.objects_.push_back(&object);
  internal::SetWrapped(ObjectOf(wrapper_), &object);
  JS::AddAssociatedMemory(ObjectOf(wrapper_), size, kMemoryUse);
}

}  // namespace script
