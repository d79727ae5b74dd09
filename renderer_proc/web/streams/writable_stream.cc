#include "renderer_proc/web/streams/writable_stream.h"

#include "base/strings.h"

namespace web {
namespace {

using script::Promise;
using script::Root;
using script::Value;
using State = WritableStream::State;

Promise Refuse(const WritableStream& stream, std::string_view action) {
  const char* state = stream.state() == State::kClosed ? "CLOSED" : "ERRORED";
  return Promise::Rejected(NewTypeError(base::StrCat(
      "Cannot ", action, " a ", stream.is_closing() ? "closing" : state, " writable stream")));
}

}  // namespace

WritableStream& WritableStream::Create(UnderlyingSink& sink, const QueuingStrategy& strategy) {
  const Root stream(script::New<WritableStream>(sink, strategy));
  stream->UpdateBackpressure();
  auto did_start = [stream](const Value&) {
    stream->started_ = true;
    stream->AdvanceQueue();
  };
  Upon(sink.Start(*stream), did_start, [stream](const Value& error) {
    stream->started_ = true;
    stream->DealWithRejection(error);
  });
  return *stream;
}

std::optional<double> WritableStream::desired_size() const {
  if (state_ == State::kClosed) return 0;
  return state_ == State::kWritable ? std::optional(queue_.desired_size()) : std::nullopt;
}

Promise WritableStream::Write(const Value& chunk, double size) {
  if (state_ == State::kErrored) return Promise::Rejected(stored_error_);
  if (is_closing() || state_ == State::kClosed) return Refuse(*this, "write to");
  if (state_ == State::kErroring) return Promise::Rejected(stored_error_);
  Promise written = write_requests_.emplace_back().Renew();
  try {
    queue_.Push(chunk, size);
  } catch (const script::Exception& exception) {
    Error(exception.value());
    return written;
  }
  UpdateBackpressure();
  AdvanceQueue();
  return written;
}

Promise WritableStream::Close() {
  if (is_finished() || is_closing()) return Refuse(*this, "close");
  Promise closed = close_request_.Renew();
  if (writer_ && backpressure_ && state_ == State::kWritable) writer_->ready().Resolve();
  AdvanceQueue();
  return closed;
}

Promise WritableStream::Abort(const Value& reason) {
  if (!is_finished()) signal_->SignalAbort(reason);
  if (is_finished()) return Promise::Resolved();
  if (!abort_request_.empty()) return abort_request_.get();
  Promise aborted = abort_request_.Renew();
  if (state_ == State::kWritable) abort_reason_ = reason;
  Error(reason);
  return aborted;
}

void WritableStream::AdvanceQueue() {
  if (!started_ || sink_is_busy_ || is_finished()) return;
  if (state_ == State::kErroring) return FinishErroring();
  if (!queue_.empty()) return ProcessWrite();
  if (is_closing()) ProcessClose();
}

void WritableStream::ProcessWrite() {
  sink_is_busy_ = true;
  const Root self(*this);
  auto take_request = [self] {
    self->sink_is_busy_ = false;
    Promise request = self->write_requests_.front().get();
    self->write_requests_.pop_front();
    return request;
  };
  auto did_write = [self, take_request](const Value&) {
    take_request().Resolve();
    self->queue_.Pop();
    self->UpdateBackpressure();
    self->AdvanceQueue();
  };
  Upon(sink_->Write(queue_.front()), did_write, [self, take_request](const Value& error) {
    take_request().Reject(error);
    self->DealWithRejection(error);
  });
}

void WritableStream::ProcessClose() {
  sink_is_busy_ = true;
  const Root self(*this);
  auto did_close = [self](const Value&) {
    self->sink_is_busy_ = false;
    self->close_request_.Take().Resolve();
    if (!self->abort_request_.empty()) self->abort_request_.Take().Resolve();
    self->state_ = State::kClosed;
    if (self->writer_) self->writer_->closed().Resolve();
  };
  Upon(sink_->Close(), did_close, [self](const Value& error) {
    self->sink_is_busy_ = false;
    self->close_request_.Take().Reject(error);
    if (!self->abort_request_.empty()) self->abort_request_.Take().Reject(error);
    self->DealWithRejection(error);
  });
}

void WritableStream::UpdateBackpressure() {
  if (is_closing() || state_ != State::kWritable) return;
  const bool before = std::exchange(backpressure_, queue_.desired_size() <= 0);
  if (!writer_ || backpressure_ == before) return;
  if (backpressure_) {
    writer_->ready_.Renew();
  } else {
    writer_->ready().Resolve();
  }
}

void WritableStream::Error(const Value& error) {
  if (state_ != State::kWritable) return;
  state_ = State::kErroring;
  stored_error_ = error;
  if (writer_) writer_->ready_.RejectQuietly(error);
  AdvanceQueue();
}

void WritableStream::DealWithRejection(const Value& error) {
  if (state_ == State::kWritable) return Error(error);
  FinishErroring();
}

void WritableStream::FinishErroring() {
  state_ = State::kErrored;
  queue_.Clear();
  for (const PromiseSlot& request : write_requests_) request.get().Reject(stored_error_);
  write_requests_.clear();
  if (abort_request_.empty()) return RejectCloseAndClosed();
  const Promise aborted = abort_request_.Take();
  if (!abort_reason_) {
    aborted.Reject(stored_error_);
    return RejectCloseAndClosed();
  }
  const Root self(*this);
  auto did_abort = [self, aborted](const Value&) {
    aborted.Resolve();
    self->RejectCloseAndClosed();
  };
  Upon(sink_->Abort(*abort_reason_), did_abort, [self, aborted](const Value& error) {
    aborted.Reject(error);
    self->RejectCloseAndClosed();
  });
}

void WritableStream::RejectCloseAndClosed() {
  if (is_closing()) close_request_.Take().Reject(stored_error_);
  if (writer_) writer_->closed_.RejectQuietly(stored_error_);
}

void WritableStream::Trace(script::Tracer& tracer) const {
  tracer.Visit(sink_, queue_, signal_, writer_, stored_error_, write_requests_, close_request_,
               abort_request_, abort_reason_);
}

StreamWriter::StreamWriter(WritableStream& stream) : stream_(&stream) {
  if (stream.locked())
    throw script::TypeError("Cannot create writer when WritableStream is locked");
  const State state = stream.state();
  ready_.Renew();
  closed_.Renew();
  if (state == State::kErroring || state == State::kErrored) {
    ready_.RejectQuietly(stream.stored_error());
  } else if (state == State::kClosed || stream.is_closing() || !stream.backpressure_) {
    ready().Resolve();
  }
  if (state == State::kClosed) closed().Resolve();
  if (state == State::kErrored) closed_.RejectQuietly(stream.stored_error());
  stream.writer_ = this;
}

Promise StreamWriter::Write(const Value& chunk) {
  WritableStream& stream = *stream_;
  double size = 1;
  try {
    size = stream.queue_.SizeOf(chunk);
  } catch (const script::Exception& exception) {
    stream.Error(exception.value());
  }
  // The size function may have released this writer.
  if (!stream_) return Promise::Rejected(NewTypeError("The writer was released"));
  return stream.Write(chunk, size);
}

void StreamWriter::Release() {
  if (!stream_) return;
  const Value error = NewTypeError(
      "This writable stream writer has been released and cannot be used to monitor the stream's "
      "state");
  ready_.RejectQuietly(error);
  closed_.RejectQuietly(error);
  std::exchange(stream_, nullptr)->writer_ = nullptr;
}

}  // namespace web
