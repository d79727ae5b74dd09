#pragma once

#include <string>
#include <string_view>

// Which methods and headers script may use, and which it may send to another origin unannounced:
// https://fetch.spec.whatwg.org/#terminology-headers
namespace net {

// The common methods in upper case; any other, even "patch", as it is.
std::string NormalizeMethod(std::string_view method);
bool IsForbiddenMethod(std::string_view method);
bool IsCorsSafelistedMethod(std::string_view method);

bool IsForbiddenRequestHeader(std::string_view name, std::string_view value);
bool IsForbiddenResponseHeader(std::string_view name);
bool IsCorsSafelistedRequestHeader(std::string_view name, std::string_view value);
bool IsCorsSafelistedResponseHeader(std::string_view name);

}  // namespace net
