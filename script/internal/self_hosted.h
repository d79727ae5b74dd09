#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "js/BuildId.h"
#include "jsapi.h"

namespace script::internal {

// The engine's own JavaScript, compiled when browsersim was built.
std::span<const uint8_t> SelfHostedCache();

// The engine uses the cache only if this is the same as when it was made.
inline bool GetBuildId(JS::BuildIdCharVector* id) {
  const char* version = JS_GetImplementationVersion();
  return id->append(version, std::strlen(version));
}

}  // namespace script::internal
