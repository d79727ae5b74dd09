#include "script/exception.h"

#include "base/strings.h"
#include "js/ErrorReport.h"
#include "js/Exception.h"
#include "js/SavedFrameAPI.h"
#include "js/Stack.h"
#include "script/convert.h"
#include "script/dom_exception.h"
#include "script/internal/functions.h"
#include "script/internal/spidermonkey.h"
#include "script/reflect.h"

namespace script {

using internal::CallSite;
using internal::Check;
using internal::Context;
using internal::Local;
using internal::ObjectOf;
using internal::ValueOf;

namespace {

// V8's Error.stackTraceLimit.
constexpr uint32_t kMaxFrames = 10;

Value CaptureStack(uint32_t frames) {
  JS::RootedObject stack(Context());
  Check(JS::CaptureCurrentStack(Context(), &stack, JS::StackCapture(JS::MaxFrames(frames))));
  return ValueOf(stack.get());
}

std::string FormatStack(const Value& saved_stack) {
  if (!saved_stack.is_object()) return {};
  JS::RootedString string(Context());
  Check(JS::BuildStackString(Context(), nullptr, Local(saved_stack), &string));
  const std::string text = internal::ToUtf8(string);
  std::string lines;
  uint32_t count = 0;
  for (const std::string_view line : base::Split(text, '\n')) {
    if (line.empty() || ++count > kMaxFrames) break;
    base::StrAppend(lines, lines.empty() ? "" : "\n", line);
  }
  return lines;
}

Location TopOf(const Value& saved_stack) {
  if (!saved_stack.is_object()) return {};
  constexpr auto kSkip = JS::SavedFrameSelfHosted::Exclude;
  const Local frame(saved_stack);
  JS::RootedString source(Context());
  uint32_t line = 0;
  uint32_t column = 0;
  JS::GetSavedFrameSource(Context(), nullptr, frame, &source, kSkip);
  JS::GetSavedFrameLine(Context(), nullptr, frame, &line, kSkip);
  JS::GetSavedFrameColumn(Context(), nullptr, frame, &column, kSkip);
  return {internal::ToUtf8(source), static_cast<int>(line), static_cast<int>(column)};
}

// An error remembers where it was made, which says more than where it was last thrown.
Value BestStack(const Exception& exception) {
  Value own;
  if (const auto* dom_exception = Cast<DomExceptionObject>(exception.value())) {
    own = dom_exception->saved_stack();
  } else if (exception.value().is_object()) {
    own = ValueOf(JS::ExceptionStackOrNull(Local(exception.value())));
  }
  return own.is_object() ? own : exception.saved_stack();
}

// The parser's errors are about a place that is on no stack.
std::optional<Location> PlaceOfSyntaxError(const Value& error) {
  if (!error.is_object()) return std::nullopt;
  const JSErrorReport* report = JS_ErrorFromException(Context(), Local(error));
  if (!report || report->exnType != JSEXN_SYNTAXERR || !report->filename) return std::nullopt;
  Location place = {report->filename, static_cast<int>(report->lineno),
                    static_cast<int>(report->column) + 1};
  const Location caller = TopOf(ValueOf(JS::ExceptionStackOrNull(Local(error))));
  if (caller.url == place.url && caller.line == place.line) return std::nullopt;
  return place;
}

}  // namespace

Exception::Exception(const Value& value) : value_(value), stack_(CaptureStack(kMaxFrames)) {}

std::string Exception::message() const {
  if (value_.type() == Type::kSymbol) return SymbolToString(value_);
  try {
    return value_.As<std::string>();
  } catch (const Exception&) {
    return "[object Object]";
  }
}

Location Exception::location() const {
  return PlaceOfSyntaxError(value_).value_or(TopOf(BestStack(*this)));
}

std::string Exception::stack() const {
  std::string frames = FormatStack(BestStack(*this));
  const std::optional<Location> place = PlaceOfSyntaxError(value_);
  if (!place) return frames;
  return base::StrCat("    at ", place->url, ":", place->line, ":", place->column,
                      frames.empty() ? "" : "\n", frames);
}

Exception TypeError(std::string_view message) {
  return Exception(NewError(ErrorType::kTypeError, base::StrCat(CallSite::ErrorPrefix(), message)));
}

Exception RangeError(std::string_view message) {
  return Exception(
      NewError(ErrorType::kRangeError, base::StrCat(CallSite::ErrorPrefix(), message)));
}

Exception DomException(std::string_view name, std::string_view message) {
  return Exception(NewDomException(name, base::StrCat(CallSite::ErrorPrefix(), message)));
}

Value NewError(ErrorType type, std::string_view message) {
  constexpr std::array kClasses = {JSProto_Error, JSProto_TypeError, JSProto_RangeError,
                                   JSProto_SyntaxError, JSProto_ReferenceError};
  JS::RootedObject constructor(Context());
  Check(JS_GetClassObject(Context(), kClasses[static_cast<size_t>(type)], &constructor));
  JS::RootedObject error(Context());
  Check(JS::Construct(Context(), internal::HandleOf(ValueOf(constructor.get())),
                      JS::HandleValueArray(internal::HandleOf(Value::From(message))), &error));
  return ValueOf(error.get());
}

Value NewDomException(std::string_view name, std::string_view message) {
  auto& exception = New<DomExceptionObject>(std::string(name), std::string(message));
  Value value = exception.wrapper();
  const std::string stack =
      base::StrCat(name, ": ", message, "\n", FormatStack(exception.saved_stack()));
  value.Define("stack", Value::From(stack), {.writable = true, .enumerable = false});
  return value;
}

// The first frames may be the engine's own.
Location CurrentLocation() { return TopOf(CaptureStack(4)); }

std::string CurrentStack() { return FormatStack(CaptureStack(kMaxFrames)); }

}  // namespace script
