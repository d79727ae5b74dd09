#include "script/regexp.h"

#include "js/RegExp.h"
#include "js/RegExpFlags.h"
#include "script/convert.h"
#include "script/internal/spidermonkey.h"

namespace script {

using internal::Check;
using internal::Context;

std::optional<bool> MatchesRegExp(std::string_view pattern, std::string_view text) {
  const std::u16string source = Value::From(pattern).As<std::u16string>();
  const std::u16string input = Value::From(text).As<std::u16string>();
  try {
    const JS::RootedObject regexp(
        Context(), Check(JS::NewUCRegExpObject(Context(), source.data(), source.size(),
                                               JS::RegExpFlag::Unicode)));
    size_t index = 0;
    JS::RootedValue result(Context());
    Check(JS::ExecuteRegExpNoStatics(Context(), regexp, input.data(), input.size(), &index, true,
                                     &result));
    return result.isTrue();
  } catch (const Exception&) {
    return std::nullopt;
  }
}

}  // namespace script
