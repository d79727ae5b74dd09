#pragma once

#include <string_view>

#include "js/TypeDecls.h"

namespace script::internal {

// Defines the built-ins that V8 has and this engine lacks. Each is a small native function that
// compiles its file in builtins/ when it is first called.
void InstallRecentBuiltins();
// Those of a class that script can reach only by its global name wait until it is named.
void DidMakeStandardClass(JS::HandleId name);

// Made by the build.
std::string_view EmbeddedScript(std::string_view file_name);

}  // namespace script::internal
