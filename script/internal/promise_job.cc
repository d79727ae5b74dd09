#include "script/internal/promise_job.h"

#include "script/internal/spidermonkey.h"
#include "script/reflect.h"

// The engine has no public way to ask this, so this file reads the slots that its Promise.cpp lays
// out. Only labels depend on it, and each slot is checked before it is believed.
namespace script::internal {
namespace {

constexpr size_t kOnFulfilledSlot = 1;
constexpr size_t kOnRejectedSlot = 2;
constexpr size_t kFlagsSlot = 6;
constexpr int32_t kFulfilledFlag = 0x2;
constexpr int32_t kResolvesPromiseFlag = 0x4;
constexpr int32_t kAwaitFlags = 0x8 | 0x10;
constexpr size_t kGeneratorCalleeSlot = 0;

size_t SlotCount(const Value& value) {
  return value.is_object() ? JSCLASS_RESERVED_SLOTS(JS::GetClass(ObjectOf(value))) : 0;
}

Value Slot(const Value& object, size_t index) {
  return index < SlotCount(object) ? ValueOf(JS::GetReservedSlot(ObjectOf(object), index))
                                   : Value();
}

bool IsReaction(const Value& value) {
  return value.is_object() &&
         std::string_view(JS::GetClass(ObjectOf(value))->name) == "PromiseReactionRecord";
}

}  // namespace

MicrotaskQueue::Description DescribePromiseJob(const Value& job) {
  const Value reaction = ValueOf(js::GetFunctionNativeReserved(ObjectOf(job), 0));
  // The other kind of job calls the `then` of whatever a promise was resolved with.
  if (!IsReaction(reaction)) return {"adopt thenable", DescribeFunction(reaction)};

  const JS::Value flags_slot = FromRaw(Slot(reaction, kFlagsSlot).raw());
  const int32_t flags = flags_slot.isInt32() ? flags_slot.toInt32() : 0;
  if (flags & kAwaitFlags) {
    const Value generator = Slot(reaction, SlotCount(reaction) - 1);
    return {"await", DescribeFunction(Slot(generator, kGeneratorCalleeSlot))};
  }
  const bool is_fulfilled = flags & kFulfilledFlag;
  std::string handler =
      DescribeFunction(Slot(reaction, is_fulfilled ? kOnFulfilledSlot : kOnRejectedSlot));
  if (handler.empty() || flags & kResolvesPromiseFlag) return {"pass result on", ""};
  return {is_fulfilled ? "then" : "catch", std::move(handler)};
}

}  // namespace script::internal
