#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/header_list.h"

namespace net {

// https://mimesniff.spec.whatwg.org/#understanding-mime-types
struct MimeType {
  static std::optional<MimeType> Parse(std::string_view text);
  // That of the Content-Type header.
  static std::optional<MimeType> Of(const HeaderList& headers);

  std::string Serialize() const;

  std::string essence;  // "text/html", in lower case.
  HeaderList parameters;
};

bool IsJavaScriptMimeType(std::string_view essence);

// What a static file server sends as the Content-Type of a file with this name.
std::string_view ContentTypeForFile(std::string_view name);

}  // namespace net
