#pragma once

#include "js/CompileOptions.h"
#include "js/SourceText.h"
#include "script/engine.h"
#include "script/internal/spidermonkey.h"

namespace script::internal {

// A Source as the compiler takes it. It borrows from the Source.
struct CompilerInput {
  explicit CompilerInput(const Source& source) : options(Context()) {
    options.setFileAndLine(source.url.c_str(), source.line).setColumn(source.column - 1);
    Check(text.init(Context(), source.text.data(), source.text.size(),
                    JS::SourceOwnership::Borrowed));
  }

  JS::CompileOptions options;
  JS::SourceText<mozilla::Utf8Unit> text;
};

void InstallModuleHooks();

// The calling thread's.
Host& CurrentHost();

}  // namespace script::internal
