#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/url.h"

namespace net {

// https://infra.spec.whatwg.org/#forgiving-base64-decode
std::optional<std::string> ForgivingBase64Decode(std::string_view text);

// https://fetch.spec.whatwg.org/#data-urls
struct DataUrl {
  static std::optional<DataUrl> Parse(const Url& url);

  std::string content_type;
  std::string body;
};

}  // namespace net
