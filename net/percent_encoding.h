#pragma once

#include <string>
#include <string_view>

// https://url.spec.whatwg.org/#percent-encoded-bytes
namespace net {

// Which bytes are escaped, besides controls and all that is not ASCII.
enum class EncodeSet { kControl, kFragment, kQuery, kPath, kUserinfo, kForm };

std::string PercentEncode(std::string_view text, EncodeSet set);

// A `%` that two hexadecimal digits do not follow stands for itself.
std::string PercentDecode(std::string_view text);

// A file's name as one segment of a URL's path, from which PercentDecode gives the name back.
std::string EncodePathSegment(std::string_view name);

}  // namespace net
