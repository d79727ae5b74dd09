#include "renderer_proc/web/streams/pipe.h"

#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

using script::Promise;
using script::Root;
using script::Value;
using Readable = ReadableStream::State;
using Writable = WritableStream::State;

Promise AfterBoth(const Promise& first, const Promise& second) {
  Promise both = Promise::New();
  auto count_down = [both, left = std::make_shared<int>(2)](const Value&) {
    if (--*left == 0) both.Resolve();
  };
  for (const Promise& each : {first, second}) {
    Upon(each, count_down, [both](const Value& error) { both.Reject(error); });
  }
  return both;
}

// The standard leaves open how many microtasks each step takes. These are Chromium's.
class Pipe : public ReadRequest {
 public:
  Pipe(ReadableStream& source, WritableStream& destination, const script::Dictionary& options)
      : source_(source),
        destination_(destination),
        prevent_abort_(options.Get("preventAbort").As<bool>()),
        prevent_cancel_(options.Get("preventCancel").As<bool>()),
        prevent_close_(options.Get("preventClose").As<bool>()) {
    options.Read("signal", signal_);
  }

  Promise Start() {
    if (source_.locked()) throw script::TypeError("Cannot pipe a locked stream");
    if (destination_.locked()) throw script::TypeError("Cannot pipe to a locked stream");
    reader_ = &script::New<StreamReader>(source_);
    writer_ = &script::New<StreamWriter>(destination_);
    source_.MarkAsDisturbed();
    done_.Renew();
    if (signal_) abort_algorithm_ = signal_->AddAlgorithm(this, [this] { OnAbort(); });
    if (!EndAtOnce()) Watch();
    return done_.get();
  }

  // A write must not happen inside the source's enqueue().
  void OnChunk(const Value& chunk) override {
    GlobalScope::Current().loop().QueueMicrotask("stream step", [self = Root(*this), chunk] {
      self->reading_ = false;
      if (!self->writer_->stream()) return;
      const Promise written = self->writer_->Write(chunk);
      self->last_write_ = written;
      Upon(written, nullptr, self->Step(&Pipe::OnDestinationError));
      self->Continue({});
    });
  }

  void OnClose() override {
    reading_ = false;
    OnSourceClosed({});
  }

  void OnError(const Value& error) override { OnSourceError(error); }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(source_, destination_, reader_, writer_, signal_, done_, last_write_);
  }

 private:
  PromiseStep Step(void (Pipe::*step)(const Value&)) {
    return [self = Root(*this), step](const Value& value) { (self.get()->*step)(value); };
  }

  bool EndAtOnce() {
    if (signal_ && signal_->aborted()) {
      OnAbort();
    } else if (source_.state() == Readable::kErrored) {
      OnSourceError(source_.stored_error());
    } else if (destination_.state() == Writable::kErrored) {
      OnDestinationError(destination_.stored_error());
    } else if (source_.state() == Readable::kClosed) {
      OnSourceClosed({});
    } else if (destination_.is_closing() || destination_.state() == Writable::kClosed) {
      OnDestinationError(NewTypeError("Destination stream closed"));
    }
    return shutting_down_;
  }

  void Watch() {
    Upon(reader_->closed(), Step(&Pipe::OnSourceClosed), Step(&Pipe::OnSourceError));
    Upon(writer_->closed(), nullptr, Step(&Pipe::OnDestinationError));
    Continue({});
  }

  void Continue(const Value& /*unused*/) {
    if (shutting_down_) return;
    const std::optional<double> room = destination_.desired_size();
    if (!room) return;  // Its error is on the way.
    if (*room <= 0)
      return Upon(writer_->ready(), Step(&Pipe::Continue), Step(&Pipe::OnDestinationError));
    reading_ = true;
    reader_->Read(*this);
  }

  void OnSourceClosed(const Value& /*unused*/) {
    if (reading_) return;
    ShutDown(std::nullopt, prevent_close_, [this] {
      if (destination_.is_closing() || destination_.state() == Writable::kClosed)
        return Promise::Resolved();
      if (destination_.state() == Writable::kErrored)
        return Promise::Rejected(destination_.stored_error());
      return destination_.Close();
    });
  }

  void OnSourceError(const Value& error) {
    ShutDown(error, prevent_abort_, [this, error] { return destination_.Abort(error); });
  }

  void OnDestinationError(const Value& error) {
    ShutDown(error, prevent_cancel_, [this, error] { return source_.Cancel(error); });
  }

  void OnAbort() {
    const Value reason = signal_->reason();
    ShutDown(reason, false, [this, reason] {
      const bool abort = !prevent_abort_ && destination_.state() == Writable::kWritable;
      const Promise aborted = abort ? destination_.Abort(reason) : Promise::Resolved();
      const bool cancel = !prevent_cancel_ && source_.state() == Readable::kReadable;
      const Promise cancelled = cancel ? source_.Cancel(reason) : Promise::Resolved();
      return AfterBoth(aborted, cancelled);
    });
  }

  // Lets what was read be written, passes the end on to the other side, and lets go of both.
  void ShutDown(const std::optional<Value>& error, bool prevented,
                std::function<Promise()> pass_on) {
    if (std::exchange(shutting_down_, true)) return;
    const Root self(*this);
    auto finish = [self, error](const Value&) { self->Finish(error); };
    auto fail = [self](const Value& new_error) { self->Finish(new_error); };
    if (destination_.state() != Writable::kWritable || destination_.is_closing()) {
      return prevented ? Finish(error) : Upon(pass_on(), finish, fail);
    }
    Promise rest = last_write_.is_undefined() ? Promise::Resolved()
                                              : React(Promise(last_write_), Undefined, Undefined);
    if (!prevented) {
      rest = React(
          rest, [self, pass_on = std::move(pass_on)](const Value&) -> Value { return pass_on(); });
    }
    Upon(rest, finish, fail);
  }

  void Finish(const std::optional<Value>& error) {
    writer_->Release();
    reader_->Release();
    if (signal_) signal_->RemoveAlgorithm(abort_algorithm_);
    if (error) return done_.get().Reject(*error);
    done_.get().Resolve();
  }

  ReadableStream& source_;
  WritableStream& destination_;
  bool prevent_abort_;
  bool prevent_cancel_;
  bool prevent_close_;
  AbortSignal* signal_ = nullptr;
  AbortSignal::AlgorithmId abort_algorithm_ = {};
  StreamReader* reader_ = nullptr;
  StreamWriter* writer_ = nullptr;
  PromiseSlot done_;
  script::Traced last_write_;
  bool reading_ = false;
  bool shutting_down_ = false;
};

}  // namespace

Promise PipeTo(ReadableStream& source, WritableStream& destination,
               const script::Dictionary& options) {
  return script::New<Pipe>(source, destination, options).Start();
}

ReadableStream& PipeThrough(ReadableStream& source, const Value& transform,
                            const script::Dictionary& options) {
  const script::Dictionary pair(transform);
  ReadableStream& readable = pair.Get("readable").As<ReadableStream>();
  PipeTo(source, pair.Get("writable").As<WritableStream>(), options).MarkAsHandled();
  return readable;
}

}  // namespace web
