#pragma once

#include "script/internal/declaration.h"
#include "script/internal/spidermonkey.h"

namespace script::internal {

extern const JSClass kLegacyPlatformObjectClass;

// Web IDL's name for a wrapper whose indexed or named properties come from its Object.
JSObject* NewLegacyPlatformObject(const Members::Declaration& declaration,
                                  JS::HandleObject prototype);

}  // namespace script::internal
