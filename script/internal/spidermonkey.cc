#include "script/internal/spidermonkey.h"

#include <algorithm>
#include <array>

#include "js/CharacterEncoding.h"
#include "js/Exception.h"
#include "js/String.h"
#include "js/Symbol.h"

namespace script::internal {
namespace {

template <typename Char>
bool IsAscii(const Char* text, size_t length) {
  unsigned all = 0;
  for (size_t i = 0; i < length; ++i) all |= static_cast<unsigned char>(text[i]);
  return all < 0x80;
}

JS::PropertyKey ToPropertyKey(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, JS::SymbolCode>, 6> kSymbols = {{
      {"Symbol.iterator", JS::SymbolCode::iterator},
      {"Symbol.asyncIterator", JS::SymbolCode::asyncIterator},
      {"Symbol.toPrimitive", JS::SymbolCode::toPrimitive},
      {"Symbol.toStringTag", JS::SymbolCode::toStringTag},
      {"Symbol.hasInstance", JS::SymbolCode::hasInstance},
      {"Symbol.unscopables", JS::SymbolCode::unscopables},
  }};
  for (const auto& [symbol_name, code] : kSymbols) {
    if (name == symbol_name) return JS::GetWellKnownSymbolKey(Context(), code);
  }
  const JS::RootedString string(Context(),
                                IsAscii(name.data(), name.size())
                                    ? Check(JS_AtomizeStringN(Context(), name.data(), name.size()))
                                    : NewString(name));
  JS::RootedId id(Context());
  Check(JS_StringToId(Context(), string, &id));
  return id;
}

}  // namespace

thread_local constinit JSContext* current_context = nullptr;

Local::Local(const Value& value)
    : JS::RootedObject(Context(), Check(JS::ToObject(Context(), HandleOf(value)))) {}

Key::Key(std::string_view name) : JS::RootedId(Context(), ToPropertyKey(name)) {}

void ThrowPending() {
  JS::ExceptionStack pending(Context());
  if (!JS_IsExceptionPending(Context()) || !JS::StealPendingExceptionStack(Context(), &pending)) {
    throw Terminated();
  }
  throw Exception(ValueOf(pending.exception()), ValueOf(pending.stack()));
}

void SetPending(const Exception& exception) {
  const JS::RootedObject stack(Context(), ObjectOf(exception.saved_stack()));
  JS::SetPendingExceptionStack(Context(),
                               JS::ExceptionStack(Context(), HandleOf(exception.value()), stack));
}

JSString* NewString(std::string_view text) {
  if (IsAscii(text.data(), text.size())) {
    return Check(JS_NewStringCopyN(Context(), text.data(), text.size()));
  }
  size_t length = 0;
  JS::UniqueTwoByteChars chars(
      Check(JS::LossyUTF8CharsToNewTwoByteCharsZ(Context(), JS::UTF8Chars(text.data(), text.size()),
                                                 &length, js::StringBufferArena)
                .get()));
  return Check(JS_NewUCString(Context(), std::move(chars), length));
}

std::string ToUtf8(JSString* string) {
  JSLinearString* linear = Check(JS::StringToLinearString(Context(), string));
  if (JS::LinearStringHasLatin1Chars(linear)) {
    const JS::AutoCheckCannotGC no_gc;
    const JS::Latin1Char* chars = JS::GetLatin1LinearStringChars(no_gc, linear);
    const size_t length = JS::GetLinearStringLength(linear);
    if (IsAscii(chars, length)) return {reinterpret_cast<const char*>(chars), length};
  }
  std::string text(JS::GetDeflatedUTF8StringLength(linear), '\0');
  JS::DeflateStringToUTF8Buffer(linear, mozilla::Span(text.data(), text.size()));
  return text;
}

}  // namespace script::internal
