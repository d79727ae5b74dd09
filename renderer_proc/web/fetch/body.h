#pragma once

#include <array>
#include <string>

#include "renderer_proc/web/events/abort_signal.h"
#include "renderer_proc/web/fetch/headers.h"
#include "renderer_proc/web/streams/byte_source.h"

namespace web {

// What script gave as a body, if that is no stream: https://fetch.spec.whatwg.org/#bodyinit-unions
struct ExtractedBody {
  static ExtractedBody From(const script::Value& init);

  SharedBytes bytes;
  std::string content_type;  // May be empty.
  bool is_blob = false;
};

// What Request and Response share: headers, and a body that can be read once, or none.
// https://fetch.spec.whatwg.org/#body-mixin
class Message : public script::Object {
 public:
  enum class Form { kArrayBuffer, kBlob, kBytes, kFormData, kJson, kText };
  static constexpr std::array kMethodNames = {"arrayBuffer", "blob", "bytes",
                                              "formData",    "json", "text"};

  Headers& headers() const { return *headers_; }

  bool has_body() const { return source_ || stream_; }
  // A stream is made only if script asks for one.
  ReadableStream* body();
  bool body_used() const { return stream_ ? stream_->disturbed() : taken_; }
  bool body_locked() const { return stream_ && stream_->locked(); }

  // From a BodyInit, which also gives a Content-Type if there is none.
  void SetBody(const script::Value& init);
  // From the network. Until a read has ended, `signal` can fail it, though every byte has come.
  void SetBody(ByteSource& source, AbortSignal* signal) {
    source_ = &source;
    body_signal_ = signal;
  }

  // text(), json() and their kind.
  script::Promise Consume(Form form);
  // Uses up the body to send it. The reader is called inline unless the body is a stream.
  void TakeBytes(std::function<void(SharedBytes)> on_bytes, PromiseStep on_error);

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(headers_, source_, stream_, body_signal_);
  }

 protected:
  explicit Message(Headers& headers) : headers_(&headers) {}

  void MoveBodyFrom(Message& other);
  void CloneBodyFrom(Message& other);

 private:
  void ReadWhole(ByteSource::WholeReader reader);
  void MarkAsTaken();

  Headers* headers_;
  ByteSource* source_ = nullptr;
  ReadableStream* stream_ = nullptr;  // Of the source, or else the one that script gave.
  SharedBytes given_bytes_;           // The body, if script gave it whole.
  AbortSignal* body_signal_ = nullptr;
  bool taken_ = false;
};

// Declares the members of the Body mixin. `T` derives from Message.
template <typename T, typename Members>
void DeclareBody(Members& members) {
  using Form = Message::Form;
  members.Attribute("body", [](T& self) { return self.body(); });
  members.Attribute("bodyUsed", [](T& self) { return self.body_used(); });
  for (int form = 0; const char* name : Message::kMethodNames) {
    members.Method(name,
                   [wanted = static_cast<Form>(form++)](T& self) { return self.Consume(wanted); });
  }
}

}  // namespace web
