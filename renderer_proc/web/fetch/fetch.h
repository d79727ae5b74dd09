#pragma once

#include <optional>
#include <string>

#include "script/convert.h"

namespace web {

// https://fetch.spec.whatwg.org/#fetch-method
script::Promise Fetch(const script::Value& input, const script::Dictionary& init);

// navigator.sendBeacon. Returns false if the data is too large.
bool SendBeacon(const std::string& url, const std::optional<script::Value>& data);

}  // namespace web
