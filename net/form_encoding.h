#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// https://url.spec.whatwg.org/#application/x-www-form-urlencoded
namespace net {

using FormPairs = std::vector<std::pair<std::string, std::string>>;

// The names and values are bytes, which need not be UTF-8.
FormPairs ParseFormEncoded(std::string_view text);
std::string SerializeFormEncoded(const FormPairs& pairs);

}  // namespace net
