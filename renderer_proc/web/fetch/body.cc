#include "renderer_proc/web/fetch/body.h"

#include "base/strings.h"
#include "net/mime_type.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/file/multipart.h"
#include "renderer_proc/web/timing/hooks.h"
#include "renderer_proc/web/url/url_object.h"

namespace web {
namespace {

using script::Promise;
using script::Root;
using script::Value;
using Form = Message::Form;

// Reads a stream to its end, a chunk in each microtask.
class StreamCollector : public ReadRequest {
 public:
  StreamCollector(ReadableStream& stream, ByteSource::WholeReader done)
      : reader_(&script::New<StreamReader>(stream)), done_(std::move(done)) {}

  void ReadNext() {
    GlobalScope::Current().loop().QueueMicrotask(
        "read body", [self = Root(*this)] { self->reader_->Read(*self); });
  }

  void OnChunk(const Value& chunk) override {
    if (!IsUint8Array(chunk)) return OnError({});
    bytes_ += chunk.As<script::BufferSource>().bytes;
    ReadNext();
  }
  void OnClose() override { std::exchange(done_, {}).on_bytes(std::move(bytes_)); }
  // Chromium: the standard passes the stream's own error on.
  void OnError(const Value& /*error*/) override {
    std::exchange(done_, {}).on_error(NewTypeError("Failed to fetch"));
  }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(reader_); }

 private:
  StreamReader* reader_;
  ByteSource::WholeReader done_;
  std::string bytes_;
};

FormData& ParseFormData(const std::string& bytes, const net::MimeType& type) {
  FormData* data = nullptr;
  if (type.essence == "application/x-www-form-urlencoded") {
    data = &script::New<FormData>();
    for (const auto& [name, value] : net::ParseFormEncoded(bytes)) {
      data->Append(RepairUtf8(name), RepairUtf8(value));
    }
  } else if (type.essence == "multipart/form-data" && type.parameters.Has("boundary")) {
    data = ParseMultipart(bytes, *type.parameters.Get("boundary"));
  }
  if (!data) throw script::Exception(NewTypeError("Failed to fetch"));
  return *data;
}

Value Package(std::string bytes, Form form, const net::HeaderList& headers) {
  switch (form) {
    case Form::kArrayBuffer:
      return script::NewArrayBuffer(bytes);
    case Form::kBlob:
      return Value::From(
          script::New<Blob>(Share(std::move(bytes)), headers.Get("Content-Type").value_or("")));
    case Form::kBytes:
      return script::NewUint8Array(bytes);
    case Form::kFormData:
      return Value::From(
          ParseFormData(bytes, net::MimeType::Of(headers).value_or(net::MimeType())));
    case Form::kJson:
      return script::ParseJson(DecodeUtf8(bytes));
    case Form::kText:
      break;
  }
  return Value::From(DecodeUtf8(bytes));
}

void Settle(const Promise& promise, absl::FunctionRef<Value()> make_value) {
  try {
    promise.Resolve(make_value());
  } catch (const script::Exception& exception) {
    promise.Reject(exception.value());
  }
}

}  // namespace

ExtractedBody ExtractedBody::From(const Value& init) {
  if (const Blob* blob = script::Cast<Blob>(init)) return {blob->bytes(), blob->type(), true};
  if (IsBufferSource(init)) return {Share(init.As<script::BufferSource>().bytes)};
  if (const FormData* data = script::Cast<FormData>(init)) {
    const std::string boundary = NewMultipartBoundary(GlobalScope::Current());
    return {Share(EncodeMultipart(*data, boundary)), "multipart/form-data; boundary=" + boundary};
  }
  if (const auto* parameters = script::Cast<UrlSearchParams>(init)) {
    return {Share(parameters->Serialize()), "application/x-www-form-urlencoded;charset=UTF-8"};
  }
  return {Share(init.As<std::string>()), "text/plain;charset=UTF-8"};
}

void Message::SetBody(const Value& init) {
  stream_ = script::Cast<ReadableStream>(init);
  if (body_used() || body_locked()) {
    throw script::TypeError("Response body object should not be disturbed or locked");
  }
  if (stream_) return;
  const ExtractedBody body = ExtractedBody::From(init);
  given_bytes_ = body.bytes;
  source_ = &script::New<ByteSource>(body.bytes, body.is_blob);
  if (!body.content_type.empty() && !headers_->list().Has("Content-Type")) {
    headers_->Append("Content-Type", body.content_type);
  }
}

ReadableStream* Message::body() {
  if (stream_ || !source_) return stream_;
  if (!taken_) return stream_ = &source_->MakeStream();
  // The bytes went another way, so script gets a stream that looks as if it had been read.
  stream_ = &script::New<ByteSource>(Share(""), false).MakeStream();
  MarkAsTaken();
  return stream_;
}

void Message::MarkAsTaken() {
  taken_ = true;
  if (!stream_) return;
  stream_->MarkAsDisturbed();
  if (!stream_->locked()) script::New<StreamReader>(*stream_);
}

void Message::ReadWhole(ByteSource::WholeReader reader) {
  if (source_) {
    MarkAsTaken();
    source_->ReadWhole(std::move(reader));
  } else {
    script::New<StreamCollector>(*stream_, std::move(reader)).ReadNext();
  }
}

Promise Message::Consume(Form form) {
  if (body_used()) throw script::TypeError("body stream already read");
  if (body_locked()) throw script::TypeError("body stream is locked");
  Promise promise = Promise::New();
  if (!has_body()) {
    Settle(promise, [&] { return Package("", form, headers_->list()); });
    return promise;
  }
  // Even a body that is all there is read in a task.
  auto settle_later = [promise, form,
                       signal = Root(body_signal_)](absl::AnyInvocable<Value()> make_value) {
    GlobalScope::Current().loop().QueueTask(
        loop::TaskSource::kNetworking, "body read",
        [promise, form, signal, make_value = std::move(make_value)]() mutable {
          if (signal && signal->aborted()) return promise.Reject(signal->reason());
          ReportResolving(GlobalScope::Current(),
                          base::StrCat("Response.", kMethodNames[static_cast<size_t>(form)]));
          Settle(promise, [&] { return make_value(); });
        });
  };
  auto on_bytes = [settle_later, form, headers = headers_->list()](std::string bytes) {
    settle_later([bytes = std::move(bytes), form, headers]() mutable {
      return Package(std::move(bytes), form, headers);
    });
  };
  auto on_error = [settle_later](const Value& error) {
    settle_later([error]() -> Value { throw script::Exception(error); });
  };
  ReadWhole({on_bytes, on_error});
  return promise;
}

void Message::TakeBytes(std::function<void(SharedBytes)> on_bytes, PromiseStep on_error) {
  if (!has_body()) return on_bytes(nullptr);
  if (given_bytes_) {
    MarkAsTaken();
    return on_bytes(given_bytes_);
  }
  ReadWhole(
      {[on_bytes = std::move(on_bytes)](std::string bytes) { on_bytes(Share(std::move(bytes))); },
       std::move(on_error)});
}

void Message::MoveBodyFrom(Message& other) {
  if (!other.has_body()) return;
  given_bytes_ = other.given_bytes_;
  if (given_bytes_) {
    source_ = &script::New<ByteSource>(given_bytes_, false);
    return other.MarkAsTaken();
  }
  // Only a request's body is moved, and one that was not given whole is a stream.
  const auto [kept, dropped] = other.stream_->Tee();
  dropped->Cancel({});
  other.stream_->MarkAsDisturbed();
  stream_ = kept;
}

void Message::CloneBodyFrom(Message& other) {
  body_signal_ = other.body_signal_;
  given_bytes_ = other.given_bytes_;
  if (other.stream_) {
    std::tie(other.stream_, stream_) = other.stream_->Tee();
    other.source_ = nullptr;
  } else if (other.source_) {
    source_ = &other.source_->Fork();
  }
}

}  // namespace web
