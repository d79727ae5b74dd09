// What script sees of readable streams.
#include "base/strings.h"
#include "renderer_proc/web/streams/pipe.h"
#include "renderer_proc/web/streams/readable_stream.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Promise;
using script::Value;
using Reason = const std::optional<Value>&;

class ScriptSource : public UnderlyingSource {
 public:
  explicit ScriptSource(const Value& source)
      : cancel_(source, "cancel"), pull_(source, "pull"), start_(source, "start") {}

  std::optional<Promise> Start(ReadableStream& stream) override {
    controller_ = &script::New<ReadableStreamController>(stream);
    return Promise::Resolved(start_.Call({Value::From(controller_)}));
  }
  Promise Pull(ReadableStream& /*stream*/) override {
    return pull_.CallForPromise({Value::From(controller_)});
  }
  Promise Cancel(const Value& reason) override { return cancel_.CallForPromise({reason}); }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(cancel_, pull_, start_, controller_);
  }

 private:
  ScriptMethod cancel_;
  ScriptMethod pull_;
  ScriptMethod start_;
  ReadableStreamController* controller_ = nullptr;
};

class PromiseRead : public ReadRequest {
 public:
  PromiseRead() { promise_.Renew(); }
  Promise promise() const { return promise_.get(); }

  void OnChunk(const Value& chunk) override { promise().Resolve(NewIteratorResult(chunk, false)); }
  void OnClose() override { promise().Resolve(NewIteratorResult({}, true)); }
  void OnError(const Value& error) override { promise().Reject(error); }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(promise_); }

 private:
  PromiseSlot promise_;
};

ReadableStream& Construct(const std::optional<Value>& given, const script::Dictionary& options) {
  const Value source = given.value_or(Value());
  std::string type;
  const bool is_bytes = script::Dictionary(source).Read("type", type);
  if (is_bytes && type != "bytes") throw script::TypeError("Invalid type is specified");
  QueuingStrategy strategy = QueuingStrategy::From(options, is_bytes ? 0 : 1);
  if (is_bytes) {
    strategy.size =
        script::NewFunction("size", [](const Value& chunk) { return chunk.Get("byteLength"); });
  }
  return ReadableStream::Create(script::New<ScriptSource>(source), strategy);
}

StreamReader& GetReader(ReadableStream& self, const script::Dictionary& options) {
  if (!options.Get("mode").is_undefined())
    throw script::TypeError("browsersim has no BYOB reader.");
  return script::New<StreamReader>(self);
}

// `action` completes "cannot be used to".
ReadableStream& AttachedStream(const StreamReader& reader, std::string_view action) {
  if (reader.stream()) return *reader.stream();
  throw script::TypeError(
      base::StrCat("This readable stream reader has been released and cannot be used to ", action,
                   " its previous owner stream"));
}

// `action` completes "Cannot", and `if_closing` "a readable stream that".
ReadableStream& OpenStream(const ReadableStreamController& controller, std::string_view action,
                           std::string_view if_closing) {
  ReadableStream& stream = controller.stream;
  if (stream.CanCloseOrEnqueue()) return stream;
  if (stream.close_requested()) {
    throw script::TypeError(
        base::StrCat("Cannot ", action, " a readable stream that ", if_closing));
  }
  const bool is_errored = stream.state() == ReadableStream::State::kErrored;
  throw script::TypeError(base::StrCat("Cannot ", action, is_errored ? " an errored" : " a closed",
                                       " readable stream"));
}

}  // namespace

const script::Interface<ReadableStream> ReadableStream::kInterface(
    "ReadableStream", nullptr, [](script::Members& members) {
      members.Constructor(Construct);
      members.Attribute("locked", &ReadableStream::locked);
      members.Method("cancel", [](ReadableStream& self, Reason reason) {
        if (self.locked()) throw script::TypeError("Cannot cancel a locked stream");
        return self.Cancel(reason.value_or(Value()));
      });
      members.Method("getReader", GetReader);
      members.Method("pipeThrough", PipeThrough);
      members.Method("pipeTo", PipeTo);
      members.Method("tee", &ReadableStream::Tee);
      members.Method("values", NewStreamIterator);
      members.Method("Symbol.asyncIterator", NewStreamIterator);
    });

const script::Interface<StreamReader> StreamReader::kInterface(
    "ReadableStreamDefaultReader", nullptr, [](script::Members& members) {
      members.Constructor<StreamReader, ReadableStream&>();
      members.Attribute("closed", &StreamReader::closed);
      members.Method("cancel", [](StreamReader& self, Reason reason) {
        return AttachedStream(self, "cancel").Cancel(reason.value_or(Value()));
      });
      members.Method("read", [](StreamReader& self) {
        AttachedStream(self, "read from");
        auto& request = script::New<PromiseRead>();
        self.Read(request);
        return request.promise();
      });
      members.Method("releaseLock", &StreamReader::Release);
    });

const script::Interface<ReadableStreamController> ReadableStreamController::kInterface(
    "ReadableStreamDefaultController", nullptr, [](script::Members& members) {
      using Self = ReadableStreamController;
      members.Attribute("desiredSize", [](Self& self) { return self.stream.desired_size(); });
      members.Method("close", [](Self& self) {
        OpenStream(self, "close", "has already been requested to be closed").RequestClose();
      });
      members.Method("enqueue", [](Self& self, const std::optional<Value>& chunk) {
        OpenStream(self, "enqueue a chunk into", "is closed or has been requested to be closed")
            .Enqueue(chunk.value_or(Value()));
      });
      members.Method("error",
                     [](Self& self, Reason error) { self.stream.Error(error.value_or(Value())); });
    });

}  // namespace web
