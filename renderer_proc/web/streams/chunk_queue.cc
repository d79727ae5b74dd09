#include "renderer_proc/web/streams/chunk_queue.h"

#include <cmath>

#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

template <bool kCountsBytes>
class BuiltInStrategy : public script::Object {
 public:
  static const script::Interface<BuiltInStrategy> kInterface;

  explicit BuiltInStrategy(const Value& init) : size_(script::NewFunction("size", Size)) {
    if (!script::Dictionary(init).Read("highWaterMark", high_water_mark_)) {
      throw script::TypeError(
          "Failed to read the 'highWaterMark' property from 'QueuingStrategyInit': Required member "
          "is undefined.");
    }
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(size_); }

 private:
  static Value Size(const Value& chunk) {
    return kCountsBytes ? chunk.Get("byteLength") : Value::From(1);
  }

  static void Declare(script::Members& members) {
    members.Constructor<BuiltInStrategy, Value>();
    members.Field("highWaterMark", &BuiltInStrategy::high_water_mark_);
    members.Field("size", &BuiltInStrategy::size_);
  }

  double high_water_mark_ = 0;
  script::Traced size_;
};

template <bool kCountsBytes>
const script::Interface<BuiltInStrategy<kCountsBytes>> BuiltInStrategy<kCountsBytes>::kInterface(
    kCountsBytes ? "ByteLengthQueuingStrategy" : "CountQueuingStrategy", nullptr, Declare);

}  // namespace

QueuingStrategy QueuingStrategy::From(const script::Dictionary& options,
                                      double default_high_water_mark) {
  QueuingStrategy strategy = {.high_water_mark = default_high_water_mark,
                              .size = options.Get("size")};
  options.Read("highWaterMark", strategy.high_water_mark);
  if (!strategy.size.is_undefined() && !strategy.size.is_function()) {
    throw script::TypeError("A queuing strategy's size property must be a function");
  }
  if (!(strategy.high_water_mark >= 0)) {
    throw script::RangeError(
        "A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number");
  }
  return strategy;
}

double ChunkQueue::SizeOf(const Value& chunk) const {
  if (size_function_.is_undefined()) return 1;
  const base::JsLane lane("stream callback", "size");
  return size_function_.get().Call(lane, {}, chunk).As<double>();
}

void ChunkQueue::Push(const Value& chunk, double size) {
  if (!std::isfinite(size) || size < 0) {
    throw script::RangeError(
        "The return value of a queuing strategy's size function must be a finite, non-NaN, "
        "non-negative number");
  }
  chunks_.push_back({chunk, size});
  total_size_ += size;
}

Value ChunkQueue::Pop() {
  Value chunk = front();
  total_size_ = std::max(0.0, total_size_ - chunks_.front().size);
  chunks_.pop_front();
  return chunk;
}

void ChunkQueue::Clear() {
  chunks_.clear();
  total_size_ = 0;
}

void ExposeQueuingStrategies() {
  script::Expose(BuiltInStrategy<false>::kInterface, BuiltInStrategy<true>::kInterface);
}

}  // namespace web
