// https://streams.spec.whatwg.org/#rs-asynciterator, with Web IDL's rule that calls take turns.
#include "renderer_proc/web/streams/readable_stream.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Promise;
using script::Root;
using script::Value;

class StreamIterator : public ReadRequest {
 public:
  static const script::Interface<StreamIterator> kInterface;

  StreamIterator(StreamReader& reader, bool prevent_cancel)
      : reader_(&reader), prevent_cancel_(prevent_cancel) {}

  Promise Next() {
    return TakeTurn([self = Root(*this)](const Value&) { return self->ReadNext(); });
  }

  Promise Return(const std::optional<Value>& given) {
    const Value value = given.value_or(Value());
    const Promise finished =
        TakeTurn([self = Root(*this), value](const Value&) { return self->Finish(value); });
    return React(finished, [value](const Value&) { return NewIteratorResult(value, true); });
  }

  void OnChunk(const Value& chunk) override { read_.Take().Resolve(chunk); }
  void OnClose() override {
    reader_->Release();
    read_.Take().Resolve();
  }
  void OnError(const Value& error) override {
    reader_->Release();
    read_.Take().Reject(error);
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(reader_, ongoing_, read_); }

 private:
  Promise TakeTurn(const PromiseMapper& steps) {
    const Value turn = ongoing_.is_undefined() ? steps({}) : React(Promise(ongoing_), steps, steps);
    ongoing_ = turn;
    ++turns_waiting_;
    return Promise(turn);
  }

  void EndTurn() {
    if (--turns_waiting_ == 0) ongoing_ = {};
  }

  Promise ReadNext() {
    if (!reader_->stream()) return Promise::Resolved(NewIteratorResult({}, true));
    const Promise read = read_.Renew();
    reader_->Read(*this);
    const Root self(*this);
    auto fulfilled = [self](const Value& chunk) {
      self->EndTurn();
      return NewIteratorResult(chunk, !self->reader_->stream());
    };
    return React(read, fulfilled, [self](const Value& error) -> Value {
      self->EndTurn();
      throw script::Exception(error);
    });
  }

  Promise Finish(const Value& reason) {
    ReadableStream* stream = reader_->stream();
    Promise result =
        stream && !prevent_cancel_ ? React(stream->Cancel(reason), Undefined) : Promise::Resolved();
    reader_->Release();
    return result;
  }

  StreamReader* reader_;
  bool prevent_cancel_;
  script::Traced ongoing_;
  int turns_waiting_ = 0;
  PromiseSlot read_;
};

const script::Interface<StreamIterator> StreamIterator::kInterface(
    "ReadableStream AsyncIterator", nullptr, [](script::Members& members) {
      members.Method("next", &StreamIterator::Next);
      members.Method("return", &StreamIterator::Return);
      members.Method("Symbol.asyncIterator", [](StreamIterator& self) { return &self; });
    });

}  // namespace

script::Object& NewStreamIterator(ReadableStream& stream, const script::Dictionary& options) {
  const bool prevent_cancel = options.Get("preventCancel").As<bool>();
  return script::New<StreamIterator>(script::New<StreamReader>(stream), prevent_cancel);
}

}  // namespace web
