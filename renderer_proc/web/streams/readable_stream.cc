#include "renderer_proc/web/streams/readable_stream.h"

namespace web {

using script::Promise;
using script::Root;
using script::Value;

ReadableStream& ReadableStream::Create(UnderlyingSource& source, const QueuingStrategy& strategy) {
  const Root stream(script::New<ReadableStream>(source, strategy));
  auto did_start = [stream](const Value&) {
    stream->started_ = true;
    stream->PullIfNeeded();
  };
  if (const std::optional<Promise> started = source.Start(*stream)) {
    Upon(*started, did_start, [stream](const Value& error) { stream->Error(error); });
  } else {
    did_start({});
  }
  return *stream;
}

bool ReadableStream::WantsChunk() const {
  if (!CanCloseOrEnqueue() || !started_) return false;
  return (reader_ && !reader_->requests_.empty()) || queue_.desired_size() > 0;
}

std::optional<double> ReadableStream::desired_size() const {
  if (state_ == State::kErrored) return std::nullopt;
  return state_ == State::kClosed ? 0 : queue_.desired_size();
}

void ReadableStream::PullIfNeeded() {
  if (!WantsChunk()) return;
  pull_again_ = pulling_;
  if (pulling_) return;
  pulling_ = true;
  const Root self(*this);
  auto did_pull = [self](const Value&) {
    self->pulling_ = false;
    if (std::exchange(self->pull_again_, false)) self->PullIfNeeded();
  };
  Upon(source_->Pull(*this), did_pull, [self](const Value& error) { self->Error(error); });
}

void ReadableStream::Enqueue(const Value& chunk) {
  if (!CanCloseOrEnqueue()) return;
  if (reader_ && !reader_->requests_.empty()) {
    reader_->TakeRequest().OnChunk(chunk);
  } else {
    try {
      queue_.Push(chunk, queue_.SizeOf(chunk));
    } catch (const script::Exception& exception) {
      Error(exception.value());
      throw;
    }
  }
  PullIfNeeded();
}

void ReadableStream::Read(ReadRequest& request) {
  disturbed_ = true;
  if (state_ == State::kClosed) return request.OnClose();
  if (state_ == State::kErrored) return request.OnError(stored_error_);
  if (queue_.empty()) {
    reader_->requests_.push_back(&request);
    return PullIfNeeded();
  }
  const Value chunk = queue_.Pop();
  if (close_requested_ && queue_.empty()) {
    Close();
  } else {
    PullIfNeeded();
  }
  request.OnChunk(chunk);
}

void ReadableStream::RequestClose() {
  if (!CanCloseOrEnqueue()) return;
  close_requested_ = true;
  if (queue_.empty()) Close();
}

void ReadableStream::Close() {
  state_ = State::kClosed;
  StreamReader* reader = reader_;
  if (!reader) return;
  reader->closed().Resolve();
  while (!reader->requests_.empty()) reader->TakeRequest().OnClose();
}

void ReadableStream::Error(const Value& error) {
  if (state_ != State::kReadable) return;
  queue_.Clear();
  state_ = State::kErrored;
  stored_error_ = error;
  if (!reader_) return;
  reader_->closed_.RejectQuietly(error);
  reader_->FailRequests(error);
}

Promise ReadableStream::Cancel(const Value& reason) {
  disturbed_ = true;
  if (state_ == State::kClosed) return Promise::Resolved();
  if (state_ == State::kErrored) return Promise::Rejected(stored_error_);
  Close();
  queue_.Clear();
  return React(source_->Cancel(reason), Undefined);
}

void ReadableStream::Trace(script::Tracer& tracer) const {
  tracer.Visit(source_, queue_, reader_, stored_error_);
}

StreamReader::StreamReader(ReadableStream& stream) : stream_(&stream) {
  if (stream.locked()) {
    throw script::TypeError(
        "ReadableStreamDefaultReader constructor can only accept readable streams that are not yet "
        "locked to a reader");
  }
  closed_.Renew();
  if (stream.state() == ReadableStream::State::kClosed) closed().Resolve();
  if (stream.state() == ReadableStream::State::kErrored)
    closed_.RejectQuietly(stream.stored_error());
  stream.reader_ = this;
}

void StreamReader::Release() {
  if (!stream_) return;
  closed_.RejectQuietly(
      NewTypeError("This readable stream reader has been released and cannot be used to monitor "
                   "the stream's state"));
  std::exchange(stream_, nullptr)->reader_ = nullptr;
  if (!requests_.empty()) FailRequests(NewTypeError("Releasing Default reader"));
}

ReadRequest& StreamReader::TakeRequest() {
  ReadRequest& request = *requests_.front();
  requests_.pop_front();
  return request;
}

void StreamReader::FailRequests(const Value& error) {
  while (!requests_.empty()) TakeRequest().OnError(error);
}

}  // namespace web
