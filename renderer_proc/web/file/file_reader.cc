#include "renderer_proc/web/file/file_reader.h"

#include "absl/strings/escaping.h"
#include "base/strings.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/file/progress_event.h"
#include "script/bindings.h"

namespace web {

using script::Value;

void FileReader::Read(const Blob& blob, Packager package) {
  if (state_ == State::kLoading) {
    throw script::DomException("InvalidStateError", "The object is already busy reading Blobs.");
  }
  state_ = State::kLoading;
  result_ = error_ = Value::Null();
  AfterReadingBlob([self = script::Root(*this), read = ++current_read_, bytes = blob.bytes(),
                    package = std::move(package)] { self->Deliver(read, *bytes, package); });
}

// Any listener may abort.
void FileReader::Deliver(uint64_t read, const std::string& bytes, const Packager& package) {
  if (read == current_read_) FireProgress(*this, "loadstart", 0, bytes.size());
  if (read == current_read_ && !bytes.empty())
    FireProgress(*this, "progress", bytes.size(), bytes.size());
  if (read != current_read_) return;
  state_ = State::kDone;
  result_ = package(bytes);
  FireLastEvents("load", bytes.size());
}

void FileReader::Abort() {
  if (state_ != State::kLoading) return;
  ++current_read_;
  state_ = State::kDone;
  error_ = script::NewDomException(
      "AbortError", "An ongoing operation was aborted, typically with a call to abort().");
  FireLastEvents("abort", 0);
}

void FileReader::FireLastEvents(const char* type, size_t size) {
  FireProgress(*this, type, size, size);
  if (state_ != State::kLoading) FireProgress(*this, "loadend", size, size);
}

void FileReader::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(result_, error_);
}

void FileReader::Declare(script::Members& members) {
  members.Constructor<FileReader>();
  members.Constant("EMPTY", 0);
  members.Constant("LOADING", 1);
  members.Constant("DONE", 2);
  members.Attribute("readyState", [](FileReader& self) { return static_cast<int>(self.state_); });
  members.Field("result", &FileReader::result_);
  members.Field("error", &FileReader::error_);
  DeclareEventHandlers(members, {"loadstart", "progress", "load", "abort", "error", "loadend"});
  members.Method("abort", &FileReader::Abort);
  members.Method("readAsArrayBuffer",
                 [](FileReader& self, Blob& blob) { self.Read(blob, script::NewArrayBuffer); });
  members.Method("readAsBinaryString", [](FileReader& self, Blob& blob) {
    self.Read(blob, [](const std::string& bytes) { return Value::From(ByteString{bytes}); });
  });
  members.Method("readAsDataURL", [](FileReader& self, Blob& blob) {
    const std::string type = blob.type().empty() ? "application/octet-stream" : blob.type();
    self.Read(blob, [type](const std::string& bytes) {
      return Value::From(base::StrCat("data:", type, ";base64,", absl::Base64Escape(bytes)));
    });
  });
  members.Method("readAsText",
                 [](FileReader& self, Blob& blob, const std::optional<std::string>& label) {
                   self.Read(blob, [label = label.value_or("utf-8")](const std::string& bytes) {
                     return Value::From(DecodeText(bytes, label));
                   });
                 });
}

const script::Interface<FileReader> FileReader::kInterface("FileReader", &EventTarget::kInterface,
                                                           Declare);

}  // namespace web
