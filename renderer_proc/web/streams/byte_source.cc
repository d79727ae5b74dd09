#include "renderer_proc/web/streams/byte_source.h"

#include "renderer_proc/web/core/global_scope.h"

namespace web {

using script::Promise;
using script::Value;

void AfterReadingBlob(base::Closure steps) {
  loop::EventLoop& loop = GlobalScope::Current().loop();
  loop.QueueTask(loop::TaskSource::kFileReading, "read blob",
                 [&loop, steps = std::move(steps)]() mutable {
                   loop.QueueTask(loop::TaskSource::kFileReading, "blob data", std::move(steps));
                 });
}

ByteSource::ByteSource(SharedBytes bytes, bool is_blob)
    : buffered_size_(bytes->size()),
      closed_(true),
      blob_read_(is_blob ? BlobRead::kNeeded : BlobRead::kNotNeeded) {
  if (!bytes->empty()) chunks_.push_back(std::move(bytes));
}

void ByteSource::Write(SharedBytes bytes) {
  if (finished_) return;
  buffered_size_ += bytes->size();
  chunks_.push_back(std::move(bytes));
  SetOwnedBytes(buffered_size_);
  Deliver();
}

void ByteSource::Close() {
  closed_ = true;
  Deliver();
}

void ByteSource::Fail(const Value& error, const Value& error_for_stream) {
  if (finished_) return;
  error_ = error;
  error_for_stream_ = error_for_stream;
  Finish();
  Deliver();
}

ByteSource& ByteSource::Fork() {
  if (!producer_) {
    // Chromium: a body in memory is made into a blob, to be shared.
    blob_read_ = BlobRead::kNeeded;
    return script::New<ByteSource>(chunks_.empty() ? Share("") : chunks_.front(), true);
  }
  auto& fork = script::New<ByteSource>(*producer_);
  fork.chunks_ = chunks_;
  fork.buffered_size_ = buffered_size_;
  fork.error_ = error_;
  fork.error_for_stream_ = error_for_stream_;
  fork.closed_ = closed_;
  fork.finished_ = finished_;
  producer_->AddFork(fork);
  return fork;
}

void ByteSource::ReadWhole(WholeReader reader) {
  whole_reader_ = std::move(reader);
  Deliver();
}

// A response's stream would have started long before script asks for it.
std::optional<Promise> ByteSource::Start(ReadableStream& stream) {
  stream_ = &stream;
  if (!producer_) return Promise::Resolved();
  Deliver();
  return std::nullopt;
}

Promise ByteSource::Pull(ReadableStream& /*stream*/) {
  is_pulled_ = true;
  Deliver();
  return Promise::Resolved();
}

Promise ByteSource::Cancel(const Value& /*reason*/) {
  Finish();
  Deliver();
  return Promise::Resolved();
}

void ByteSource::Deliver() {
  if (blob_read_ == BlobRead::kNeeded && is_awaited()) {
    blob_read_ = BlobRead::kUnderWay;
    AfterReadingBlob([self = script::Root(*this)] {
      self->blob_read_ = BlobRead::kNotNeeded;
      self->Deliver();
    });
  }
  if (blob_read_ != BlobRead::kNotNeeded) return;
  if (error_) {
    DeliverError();
  } else if (whole_reader_) {
    DeliverWhole();
  } else if (stream_) {
    DeliverToStream();
  }
  if (producer_) producer_->DidChangeDemand();
}

void ByteSource::DeliverError() {
  if (stream_) stream_->Error(error_for_stream_);
  if (whole_reader_) std::exchange(whole_reader_, {})->on_error(*error_);
}

void ByteSource::DeliverWhole() {
  if (!closed_) return;
  std::string bytes;
  bytes.reserve(buffered_size_);
  for (const SharedBytes& chunk : chunks_) bytes += *chunk;
  Finish();
  std::exchange(whole_reader_, {})->on_bytes(std::move(bytes));
}

void ByteSource::DeliverToStream() {
  if (is_pulled_ && !chunks_.empty()) {
    is_pulled_ = false;
    const SharedBytes chunk = std::move(chunks_.front());
    chunks_.pop_front();
    buffered_size_ -= chunk->size();
    stream_->Enqueue(script::NewUint8Array(*chunk));
  }
  if (!closed_ || !chunks_.empty()) return;
  Finish();
  stream_->RequestClose();
}

void ByteSource::Finish() {
  finished_ = true;
  chunks_.clear();
  buffered_size_ = 0;
  SetOwnedBytes(0);
}

}  // namespace web
