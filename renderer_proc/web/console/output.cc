#include "renderer_proc/web/console/output.h"

#include "base/strings.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

void Send(GlobalScope& scope, proto::ConsoleMessage::Stream stream, std::string text) {
  proto::RendererToBrowser message;
  message.mutable_console()->set_stream(stream);
  message.mutable_console()->set_text(std::move(text));
  scope.services().browser.WaitForRoom();
  scope.services().browser.Send("console", message);
}

}  // namespace

void Print(GlobalScope& scope, Stream stream, std::string_view level, std::string_view text) {
  trace::Mark(trace::MarkKind::kConsole, {.name = level, .detail = text});
  Send(scope,
       stream == Stream::kOutput ? proto::ConsoleMessage::OUTPUT : proto::ConsoleMessage::WARNING,
       std::string(text));
}

std::string DescribeUncaught(std::string_view heading, const script::Exception& exception) {
  const script::Value& value = exception.value();
  const std::string what =
      value.is_object() && !IsError(value) ? Inspect(value) : exception.message();
  const std::string stack = exception.stack();
  return base::StrCat(heading, " ", what, stack.empty() ? "" : "\n", stack);
}

void PrintUncaught(GlobalScope& scope, std::string text) {
  trace::Mark(trace::MarkKind::kUncaughtError, {.detail = text});
  Send(scope, proto::ConsoleMessage::UNCAUGHT, std::move(text));
}

}  // namespace web
