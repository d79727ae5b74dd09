#pragma once

#include <deque>
#include <optional>

#include "renderer_proc/web/events/abort_signal.h"
#include "renderer_proc/web/streams/chunk_queue.h"
#include "renderer_proc/web/streams/promise_steps.h"

namespace web {

class StreamWriter;
class WritableStream;

// Where a writable stream's chunks go. It gets one call at a time.
class UnderlyingSink : public script::Object {
 public:
  virtual script::Promise Start(WritableStream& stream) = 0;
  virtual script::Promise Write(const script::Value& chunk) = 0;
  virtual script::Promise Close() = 0;
  virtual script::Promise Abort(const script::Value& reason) = 0;
};

// https://streams.spec.whatwg.org/#ws-class, with the state of its default controller.
class WritableStream : public script::Object {
 public:
  static const script::Interface<WritableStream> kInterface;
  // A stream is erroring while its sink finishes the call that is under way.
  enum class State { kWritable, kErroring, kErrored, kClosed };

  static WritableStream& Create(UnderlyingSink& sink, const QueuingStrategy& strategy = {});
  WritableStream(UnderlyingSink& sink, const QueuingStrategy& strategy)
      : sink_(&sink), queue_(strategy), signal_(&script::New<AbortSignal>()) {}

  State state() const { return state_; }
  bool is_finished() const { return state_ == State::kErrored || state_ == State::kClosed; }
  bool is_closing() const { return !close_request_.empty(); }
  script::Value stored_error() const { return stored_error_; }
  bool locked() const { return writer_ != nullptr; }
  std::optional<double> desired_size() const;
  AbortSignal& signal() const { return *signal_; }

  script::Promise Abort(const script::Value& reason);
  script::Promise Close();
  // For the sink. It does nothing unless the stream is writable.
  void Error(const script::Value& error);

  void Trace(script::Tracer& tracer) const override;

 private:
  friend class StreamWriter;
  script::Promise Write(const script::Value& chunk, double size);
  void AdvanceQueue();
  void ProcessWrite();
  void ProcessClose();
  void UpdateBackpressure();
  void DealWithRejection(const script::Value& error);
  void FinishErroring();
  void RejectCloseAndClosed();

  UnderlyingSink* sink_;
  ChunkQueue queue_;
  AbortSignal* signal_;
  StreamWriter* writer_ = nullptr;
  State state_ = State::kWritable;
  script::Traced stored_error_;
  std::deque<PromiseSlot> write_requests_;  // One for each chunk of the queue.
  PromiseSlot close_request_;
  PromiseSlot abort_request_;
  std::optional<script::Traced> abort_reason_;  // Empty if the sink is not to hear of the abort.
  bool started_ = false;
  bool sink_is_busy_ = false;
  bool backpressure_ = false;
};

// WritableStreamDefaultWriter. While one is attached, its stream is locked.
class StreamWriter : public script::Object {
 public:
  static const script::Interface<StreamWriter> kInterface;

  // Throws if the stream is locked.
  explicit StreamWriter(WritableStream& stream);

  // Null once released.
  WritableStream* stream() const { return stream_; }
  script::Promise closed() const { return closed_.get(); }
  script::Promise ready() const { return ready_.get(); }

  script::Promise Write(const script::Value& chunk);
  void Release();

  void Trace(script::Tracer& tracer) const override { tracer.Visit(stream_, closed_, ready_); }

 private:
  friend class WritableStream;
  WritableStream* stream_;
  PromiseSlot closed_;
  PromiseSlot ready_;
};

// WritableStreamDefaultController, through which script's sink reaches its stream.
struct WritableStreamController : script::Object {
  static const script::Interface<WritableStreamController> kInterface;
  explicit WritableStreamController(WritableStream& owner) : stream(owner) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(stream); }

  WritableStream& stream;
};

}  // namespace web
