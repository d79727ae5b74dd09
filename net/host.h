#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace net {

// https://url.spec.whatwg.org/#host-parsing
// Gives the host in its one serialised form. Only special schemes have domains and IPv4 addresses.
std::optional<std::string> ParseHost(std::string_view text, bool special_scheme);

}  // namespace net
