#include "renderer_proc/web/streams/transform_stream.h"

#include "script/bindings.h"

namespace web {

using script::Promise;
using script::Root;
using script::Value;

class Transform::Source : public UnderlyingSource {
 public:
  explicit Source(Transform& owner) : owner_(owner) {}

  std::optional<Promise> Start(ReadableStream& /*stream*/) override {
    return owner_.started_.get();
  }
  Promise Pull(ReadableStream& /*stream*/) override {
    owner_.SetBackpressure(false);
    return owner_.backpressure_changed_.get();
  }
  Promise Cancel(const Value& reason) override {
    owner_.ErrorWritable(reason);
    return Promise::Resolved();
  }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(owner_); }

 private:
  Transform& owner_;
};

class Transform::Sink : public UnderlyingSink {
 public:
  explicit Sink(Transform& owner) : owner_(owner) {}

  Promise Start(WritableStream& /*stream*/) override { return owner_.started_.get(); }

  // A chunk is transformed only once the readable side wants one.
  Promise Write(const Value& chunk) override {
    auto transform = [owner = Root(owner_), chunk](const Value&) -> Value {
      if (owner->writable_->state() == WritableStream::State::kErroring) {
        throw script::Exception(owner->writable_->stored_error());
      }
      return owner->Run([&] { return owner->TransformChunk(chunk); }, nullptr);
    };
    if (!owner_.backpressure_) return Promise(transform({}));
    return React(owner_.backpressure_changed_.get(), transform);
  }

  Promise Close() override {
    return owner_.Run([this] { return owner_.Flush(); },
                      [readable = Root(owner_.readable_)](const Value&) {
                        if (readable->state() == ReadableStream::State::kErrored) {
                          throw script::Exception(readable->stored_error());
                        }
                        readable->RequestClose();
                        return Value();
                      });
  }

  Promise Abort(const Value& reason) override {
    owner_.Error(reason);
    return Promise::Resolved();
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(owner_); }

 private:
  Transform& owner_;
};

void Transform::SetUp(const QueuingStrategy& writable, const QueuingStrategy& readable) {
  const Promise started = started_.Renew();
  writable_ = &WritableStream::Create(script::New<Sink>(*this), writable);
  readable_ = &ReadableStream::Create(script::New<Source>(*this), readable);
  SetBackpressure(true);
  started.Resolve(Promise::Resolved(Start()));
}

// A step that fails errors both sides.
Promise Transform::Run(absl::FunctionRef<Value()> step, PromiseMapper then) {
  return React(PromiseOf(step), std::move(then), [self = Root(*this)](const Value& error) -> Value {
    self->Error(error);
    throw script::Exception(error);
  });
}

void Transform::Enqueue(const Value& chunk) {
  if (!readable_->CanCloseOrEnqueue()) {
    throw script::TypeError("Cannot enqueue a chunk into a closed readable stream");
  }
  try {
    readable_->Enqueue(chunk);
  } catch (const script::Exception& exception) {
    ErrorWritable(exception.value());
    throw script::Exception(readable_->stored_error());
  }
  if (!backpressure_ && !readable_->WantsChunk()) SetBackpressure(true);
}

void Transform::Error(const Value& error) {
  readable_->Error(error);
  ErrorWritable(error);
}

void Transform::Terminate() {
  readable_->RequestClose();
  ErrorWritable(NewTypeError("The transform stream has been terminated"));
}

void Transform::ErrorWritable(const Value& error) {
  writable_->Error(error);
  if (backpressure_) SetBackpressure(false);
}

void Transform::SetBackpressure(bool backpressure) {
  if (!backpressure_changed_.empty()) backpressure_changed_.get().Resolve();
  backpressure_changed_.Renew();
  backpressure_ = backpressure;
}

void Transform::Trace(script::Tracer& tracer) const {
  tracer.Visit(readable_, writable_, started_, backpressure_changed_);
}

namespace {

using OptionalValue = const std::optional<Value>&;

struct Controller : script::Object {
  static const script::Interface<Controller> kInterface;
  explicit Controller(Transform& transform) : owner(transform) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(owner); }

  Transform& owner;
};

const script::Interface<Controller> Controller::kInterface(
    "TransformStreamDefaultController", nullptr, [](script::Members& members) {
      members.Attribute("desiredSize",
                        [](Controller& self) { return self.owner.readable().desired_size(); });
      members.Method("enqueue", [](Controller& self, OptionalValue chunk) {
        self.owner.Enqueue(chunk.value_or(Value()));
      });
      members.Method("error", [](Controller& self, OptionalValue error) {
        self.owner.Error(error.value_or(Value()));
      });
      members.Method("terminate", [](Controller& self) { self.owner.Terminate(); });
    });

class TransformStream : public Transform {
 public:
  static const script::Interface<TransformStream> kInterface;

  explicit TransformStream(const Value& transformer)
      : flush_(transformer, "flush"),
        start_(transformer, "start"),
        transform_(transformer, "transform") {}

  void Trace(script::Tracer& tracer) const override {
    Transform::Trace(tracer);
    tracer.Visit(flush_, start_, transform_, controller_);
  }

 private:
  Value Start() override {
    controller_ = Value::From(script::New<Controller>(*this));
    return start_.Call({controller_});
  }
  Value TransformChunk(const Value& chunk) override {
    if (!transform_) Enqueue(chunk);
    return transform_.Call({chunk, controller_});
  }
  Value Flush() override { return flush_.Call({controller_}); }

  ScriptMethod flush_;
  ScriptMethod start_;
  ScriptMethod transform_;
  script::Traced controller_;
};

const script::Interface<TransformStream> TransformStream::kInterface(
    "TransformStream", nullptr, [](script::Members& members) {
      members.Constructor([](OptionalValue transformer, const script::Dictionary& writable,
                             const script::Dictionary& readable) -> TransformStream& {
        auto& stream = script::New<TransformStream>(transformer.value_or(Value()));
        stream.SetUp(QueuingStrategy::From(writable, 1), QueuingStrategy::From(readable, 0));
        return stream;
      });
      members.Attribute("readable", [](TransformStream& self) { return &self.readable(); });
      members.Attribute("writable", [](TransformStream& self) { return &self.writable(); });
    });

}  // namespace

void ExposeTransformStream() {
  script::Expose(TransformStream::kInterface, Controller::kInterface);
}

}  // namespace web
