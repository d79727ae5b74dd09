#pragma once

#include <deque>

#include "script/convert.h"

namespace web {

// https://streams.spec.whatwg.org/#qs
struct QueuingStrategy {
  static QueuingStrategy From(const script::Dictionary& options, double default_high_water_mark);

  double high_water_mark = 1;
  script::Value size;  // A function, or undefined if each chunk counts as one.
};

// The chunks that wait in a stream, and how many more it would like.
class ChunkQueue {
 public:
  explicit ChunkQueue(const QueuingStrategy& strategy)
      : high_water_mark_(strategy.high_water_mark), size_function_(strategy.size) {}

  bool empty() const { return chunks_.empty(); }
  double desired_size() const { return high_water_mark_ - total_size_; }

  // Both may throw: the first runs script, and the second turns away what is no size.
  double SizeOf(const script::Value& chunk) const;
  void Push(const script::Value& chunk, double size);

  script::Value front() const { return chunks_.front().value; }
  script::Value Pop();
  void Clear();

  void Trace(script::Tracer& tracer) const { tracer.Visit(size_function_, chunks_); }

 private:
  struct Chunk {
    script::Traced value;
    double size;
    void Trace(script::Tracer& tracer) const { tracer.Visit(value); }
  };

  double high_water_mark_;
  script::Traced size_function_;
  std::deque<Chunk> chunks_;
  double total_size_ = 0;
};

// CountQueuingStrategy and ByteLengthQueuingStrategy.
void ExposeQueuingStrategies();

}  // namespace web
