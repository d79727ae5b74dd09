#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "net/header_list.h"

// What headers say about caching: https://www.rfc-editor.org/rfc/rfc9111#name-freshness
namespace network {

// The value of one directive of Cache-Control, which is empty for such as "no-store".
std::optional<std::string> CacheDirective(const net::HeaderList& headers, std::string_view name);

// How long after it arrives a response may be used without asking its server.
std::chrono::seconds RemainingFreshness(const net::HeaderList& response_headers);

}  // namespace network
