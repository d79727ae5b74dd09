#pragma once

#include <deque>
#include <optional>

#include "renderer_proc/web/streams/chunk_queue.h"
#include "renderer_proc/web/streams/promise_steps.h"

namespace web {

class ReadableStream;
class StreamReader;

// Where a readable stream's chunks come from.
class UnderlyingSource : public script::Object {
 public:
  // Nothing is pulled until the result settles. With none, the stream has started already.
  virtual std::optional<script::Promise> Start(ReadableStream& /*stream*/) {
    return script::Promise::Resolved();
  }
  virtual script::Promise Pull(ReadableStream& stream) = 0;
  virtual script::Promise Cancel(const script::Value& reason) = 0;
};

// One read. Exactly one of its steps is taken.
class ReadRequest : public script::Object {
 public:
  virtual void OnChunk(const script::Value& chunk) = 0;
  virtual void OnClose() = 0;
  virtual void OnError(const script::Value& error) = 0;
};

// https://streams.spec.whatwg.org/#rs-class, with the state of its default controller.
// Simplified: a stream of type "bytes" is an ordinary one, with no BYOB reader.
class ReadableStream : public script::Object {
 public:
  static const script::Interface<ReadableStream> kInterface;
  enum class State { kReadable, kClosed, kErrored };

  static ReadableStream& Create(UnderlyingSource& source, const QueuingStrategy& strategy = {});
  ReadableStream(UnderlyingSource& source, const QueuingStrategy& strategy)
      : source_(&source), queue_(strategy) {}

  State state() const { return state_; }
  script::Value stored_error() const { return stored_error_; }
  bool locked() const { return reader_ != nullptr; }
  bool disturbed() const { return disturbed_; }
  void MarkAsDisturbed() { disturbed_ = true; }

  script::Promise Cancel(const script::Value& reason);
  std::pair<ReadableStream*, ReadableStream*> Tee();

  // For the source.
  bool close_requested() const { return close_requested_; }
  bool CanCloseOrEnqueue() const { return state_ == State::kReadable && !close_requested_; }
  bool WantsChunk() const;
  std::optional<double> desired_size() const;
  void Enqueue(const script::Value& chunk);
  void RequestClose();
  void Error(const script::Value& error);

  void Trace(script::Tracer& tracer) const override;

 private:
  friend class StreamReader;
  void Read(ReadRequest& request);
  void PullIfNeeded();
  void Close();

  UnderlyingSource* source_;
  ChunkQueue queue_;
  StreamReader* reader_ = nullptr;
  State state_ = State::kReadable;
  script::Traced stored_error_;
  bool disturbed_ = false;
  bool started_ = false;
  bool close_requested_ = false;
  bool pulling_ = false;
  bool pull_again_ = false;
};

// ReadableStreamDefaultReader. While one is attached, its stream is locked.
class StreamReader : public script::Object {
 public:
  static const script::Interface<StreamReader> kInterface;

  // Throws if the stream is locked.
  explicit StreamReader(ReadableStream& stream);

  // Null once released.
  ReadableStream* stream() const { return stream_; }
  script::Promise closed() const { return closed_.get(); }

  void Read(ReadRequest& request) { stream_->Read(request); }
  void Release();

  void Trace(script::Tracer& tracer) const override { tracer.Visit(stream_, closed_, requests_); }

 private:
  friend class ReadableStream;
  ReadRequest& TakeRequest();
  void FailRequests(const script::Value& error);

  ReadableStream* stream_;
  PromiseSlot closed_;
  std::deque<ReadRequest*> requests_;
};

// ReadableStreamDefaultController, through which script's source reaches its stream.
struct ReadableStreamController : script::Object {
  static const script::Interface<ReadableStreamController> kInterface;
  explicit ReadableStreamController(ReadableStream& owner) : stream(owner) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(stream); }

  ReadableStream& stream;
};

// `for await (const chunk of stream)`
script::Object& NewStreamIterator(ReadableStream& stream, const script::Dictionary& options);

}  // namespace web
