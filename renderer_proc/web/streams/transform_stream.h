#pragma once

#include "renderer_proc/web/streams/readable_stream.h"
#include "renderer_proc/web/streams/writable_stream.h"

namespace web {

// https://streams.spec.whatwg.org/#ts-class. A subclass says what becomes of each chunk.
// Chromium: a transformer's `cancel` is never called.
class Transform : public script::Object {
 public:
  // Makes the two sides. Call it once, just after making the object.
  void SetUp(const QueuingStrategy& writable = {},
             const QueuingStrategy& readable = {.high_water_mark = 0});

  ReadableStream& readable() const { return *readable_; }
  WritableStream& writable() const { return *writable_; }

  void Enqueue(const script::Value& chunk);
  void Error(const script::Value& error);
  void Terminate();

  void Trace(script::Tracer& tracer) const override;

 protected:
  // Each may return a promise, or throw.
  virtual script::Value Start() { return {}; }
  virtual script::Value TransformChunk(const script::Value& chunk) = 0;
  virtual script::Value Flush() = 0;

 private:
  class Source;
  class Sink;

  script::Promise Run(absl::FunctionRef<script::Value()> step, PromiseMapper then);
  void SetBackpressure(bool backpressure);
  void ErrorWritable(const script::Value& error);

  ReadableStream* readable_ = nullptr;
  WritableStream* writable_ = nullptr;
  PromiseSlot started_;
  PromiseSlot backpressure_changed_;
  bool backpressure_ = false;
};

// TransformStream and its controller.
void ExposeTransformStream();
// TextDecoderStream and TextEncoderStream.
void ExposeTextStreams();

}  // namespace web
