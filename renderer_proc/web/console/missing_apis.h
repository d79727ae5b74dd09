#pragma once

#include <string>

#include "script/exception.h"

namespace web {

// A line to add to an uncaught error that comes of an API which browsersim lacks, or which needs
// the other event loop. Otherwise empty.
std::string HintAboutMissingApi(const script::Exception& exception);

}  // namespace web
