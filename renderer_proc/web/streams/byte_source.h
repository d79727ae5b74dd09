#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "base/closure.h"
#include "renderer_proc/web/streams/readable_stream.h"

namespace web {

// Blobs, bodies and their clones share their bytes.
using SharedBytes = std::shared_ptr<const std::string>;
inline SharedBytes Share(std::string bytes) {
  return std::make_shared<std::string>(std::move(bytes));
}

// Chromium: a blob's bytes are in another process, so reading them takes longer than any task that
// the reader queues meanwhile. This queues `steps` behind those.
void AfterReadingBlob(base::Closure steps);

// The bytes of a body or a blob, as they arrive. They are read once: through a stream, or whole,
// which needs none.
class ByteSource : public UnderlyingSource {
 public:
  // Writes to one source and its forks.
  class Producer : public script::Object {
   public:
    virtual void AddFork(ByteSource& fork) = 0;
    // One of them was read from, is now waited for, or is finished.
    virtual void DidChangeDemand() = 0;
  };

  struct WholeReader {
    std::function<void(std::string)> on_bytes;
    PromiseStep on_error;
  };

  explicit ByteSource(Producer& producer) : producer_(&producer) {}
  ByteSource(SharedBytes bytes, bool is_blob);

  // For the producer. An error also takes away what has not been read.
  void Write(SharedBytes bytes);
  void Close();
  void Fail(const script::Value& error, const script::Value& error_for_stream);
  bool is_awaited() const { return !finished_ && (whole_reader_ || is_pulled_); }
  bool is_finished() const { return finished_; }
  size_t buffered_size() const { return buffered_size_; }

  // Only before anything has been read.
  ByteSource& Fork();
  // Calls the reader inline if all is there.
  void ReadWhole(WholeReader reader);
  ReadableStream& MakeStream() { return ReadableStream::Create(*this, {.high_water_mark = 0}); }

  std::optional<script::Promise> Start(ReadableStream& stream) override;
  script::Promise Pull(ReadableStream& stream) override;
  script::Promise Cancel(const script::Value& reason) override;
  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(producer_, stream_, error_, error_for_stream_);
  }

 private:
  void Deliver();
  void DeliverError();
  void DeliverWhole();
  void DeliverToStream();
  void Finish();

  Producer* producer_ = nullptr;
  std::deque<SharedBytes> chunks_;
  size_t buffered_size_ = 0;
  std::optional<script::Traced> error_;
  script::Traced error_for_stream_;
  bool closed_ = false;
  bool finished_ = false;  // Read to its end, cancelled or failed.
  enum class BlobRead { kNotNeeded, kNeeded, kUnderWay } blob_read_ = BlobRead::kNotNeeded;

  ReadableStream* stream_ = nullptr;
  bool is_pulled_ = false;
  std::optional<WholeReader> whole_reader_;
};

}  // namespace web
