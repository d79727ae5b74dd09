#include "renderer_proc/web/console/output.h"

#include "base/strings.h"
#include "base/tape.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/console/missing_apis.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

void Send(GlobalScope& scope, proto::ConsoleMessage::Stream stream, std::string_view text,
          bool is_raw = false) {
  proto::RendererToBrowser message;
  message.mutable_console()->set_stream(stream);
  message.mutable_console()->set_text(std::string(text));
  message.mutable_console()->set_is_raw(is_raw);
  scope.services().browser.WaitForRoom();
  // A replay catches up with the recorded time here, so that two threads print in the same order.
  if (base::Tape::Current()) scope.clock().Now();
  scope.services().browser.Send("console", message);
}

proto::ConsoleMessage::Stream ToWire(Stream stream) {
  return stream == Stream::kOutput ? proto::ConsoleMessage::OUTPUT : proto::ConsoleMessage::WARNING;
}

}  // namespace

void Print(GlobalScope& scope, Stream stream, std::string_view level, std::string_view text) {
  trace::Mark(trace::MarkKind::kConsole, {.name = level, .detail = text});
  Send(scope, ToWire(stream), text);
}

void PrintRaw(GlobalScope& scope, Stream stream, std::string_view text) {
  trace::Mark(trace::MarkKind::kConsole, {.name = stream == Stream::kOutput ? "log" : "error",
                                          .detail = base::Trim(text, "\n")});
  Send(scope, ToWire(stream), text, true);
}

std::string DescribeUncaught(std::string_view heading, const script::Exception& exception) {
  const script::Value& value = exception.value();
  const std::string what =
      value.is_object() && !IsError(value) ? Inspect(value) : exception.message();
  const std::string stack = exception.stack();
  return base::StrCat(heading, " ", what, stack.empty() ? "" : "\n", stack,
                      HintAboutMissingApi(exception));
}

void PrintUncaught(GlobalScope& scope, std::string_view text) {
  trace::Mark(trace::MarkKind::kUncaughtError, {.detail = text});
  Send(scope, proto::ConsoleMessage::UNCAUGHT, text);
}

}  // namespace web
