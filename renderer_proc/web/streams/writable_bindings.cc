// What script sees of writable streams.
#include "base/strings.h"
#include "renderer_proc/web/streams/writable_stream.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Promise;
using script::Value;
using OptionalValue = const std::optional<Value>&;

class ScriptSink : public UnderlyingSink {
 public:
  explicit ScriptSink(const Value& sink)
      : abort_(sink, "abort"), close_(sink, "close"), start_(sink, "start"), write_(sink, "write") {
    if (!script::Dictionary(sink).Get("type").is_undefined()) {
      throw script::RangeError("Invalid type is specified");
    }
  }

  Promise Start(WritableStream& stream) override {
    controller_ = &script::New<WritableStreamController>(stream);
    return Promise::Resolved(start_.Call({Value::From(controller_)}));
  }
  Promise Write(const Value& chunk) override {
    return write_.CallForPromise({chunk, Value::From(controller_)});
  }
  Promise Close() override { return close_.CallForPromise({}); }
  Promise Abort(const Value& reason) override { return abort_.CallForPromise({reason}); }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(abort_, close_, start_, write_, controller_);
  }

 private:
  ScriptMethod abort_;
  ScriptMethod close_;
  ScriptMethod start_;
  ScriptMethod write_;
  WritableStreamController* controller_ = nullptr;
};

WritableStream& Unlocked(WritableStream& stream, std::string_view action) {
  if (stream.locked()) throw script::TypeError(base::StrCat("Cannot ", action, " a locked stream"));
  return stream;
}

// `action` completes "cannot be".
WritableStream& AttachedStream(const StreamWriter& writer, std::string_view action) {
  if (writer.stream()) return *writer.stream();
  throw script::TypeError(
      base::StrCat("This writable stream writer has been released and cannot be ", action));
}

}  // namespace

const script::Interface<WritableStream> WritableStream::kInterface(
    "WritableStream", nullptr, [](script::Members& members) {
      members.Constructor(
          [](OptionalValue sink, const script::Dictionary& options) -> WritableStream& {
            const QueuingStrategy strategy = QueuingStrategy::From(options, 1);
            return Create(script::New<ScriptSink>(sink.value_or(Value())), strategy);
          });
      members.Attribute("locked", &WritableStream::locked);
      members.Method("abort", [](WritableStream& self, OptionalValue reason) {
        return Unlocked(self, "abort").Abort(reason.value_or(Value()));
      });
      members.Method("close", [](WritableStream& self) { return Unlocked(self, "close").Close(); });
      members.Method("getWriter",
                     [](WritableStream& self) { return &script::New<StreamWriter>(self); });
    });

const script::Interface<StreamWriter> StreamWriter::kInterface(
    "WritableStreamDefaultWriter", nullptr, [](script::Members& members) {
      members.Constructor<StreamWriter, WritableStream&>();
      members.Attribute("closed", &StreamWriter::closed);
      members.Attribute("desiredSize", [](StreamWriter& self) {
        return AttachedStream(self, "used to get the desiredSize").desired_size();
      });
      members.Attribute("ready", &StreamWriter::ready);
      members.Method("abort", [](StreamWriter& self, OptionalValue reason) {
        return AttachedStream(self, "aborted").Abort(reason.value_or(Value()));
      });
      members.Method("close",
                     [](StreamWriter& self) { return AttachedStream(self, "closed").Close(); });
      members.Method("releaseLock", &StreamWriter::Release);
      members.Method("write", [](StreamWriter& self, OptionalValue chunk) {
        AttachedStream(self, "written to");
        return self.Write(chunk.value_or(Value()));
      });
    });

const script::Interface<WritableStreamController> WritableStreamController::kInterface(
    "WritableStreamDefaultController", nullptr, [](script::Members& members) {
      using Self = WritableStreamController;
      members.Attribute("signal", [](Self& self) { return &self.stream.signal(); });
      members.Method("error", [](Self& self, OptionalValue error) {
        self.stream.Error(error.value_or(Value()));
      });
    });

}  // namespace web
