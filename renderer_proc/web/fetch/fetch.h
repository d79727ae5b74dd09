#pragma once

#include "script/convert.h"

namespace web {

// https://fetch.spec.whatwg.org/#fetch-method
script::Promise Fetch(const script::Value& input, const script::Dictionary& init);

}  // namespace web
