#include "net/data_url.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "base/strings.h"
#include "net/mime_type.h"
#include "net/percent_encoding.h"

namespace net {

std::optional<std::string> ForgivingBase64Decode(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return base::kWhitespace.find(c) != std::string_view::npos; });
  if (digits.size() % 4 == 0) {
    for (int i = 0; i < 2 && digits.ends_with('='); ++i) digits.pop_back();
  }
  // Abseil alone would also take dots as padding.
  auto is_digit = [](char c) { return absl::ascii_isalnum(c) || c == '+' || c == '/'; };
  std::string bytes;
  if (!std::ranges::all_of(digits, is_digit) || !absl::Base64Unescape(digits, &bytes)) {
    return std::nullopt;
  }
  return bytes;
}

std::optional<DataUrl> DataUrl::Parse(const Url& url) {
  const std::string href = url.WithoutFragment().href();
  const std::string_view text = std::string_view(href).substr(url.protocol().size());
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  std::string_view type = base::Trim(text.substr(0, comma));
  std::optional<std::string> body = PercentDecode(text.substr(comma + 1));

  const size_t last = type.rfind(';');
  if (last != std::string_view::npos &&
      base::EqualsIgnoreCase(base::Trim(type.substr(last + 1), " "), "base64")) {
    type = type.substr(0, last);
    body = ForgivingBase64Decode(*body);
    if (!body) return std::nullopt;
  }
  const std::optional<MimeType> parsed =
      MimeType::Parse(base::StrCat(type.starts_with(';') ? "text/plain" : "", type));
  return DataUrl{.content_type = parsed ? parsed->Serialize() : "text/plain;charset=US-ASCII",
                 .body = std::move(*body)};
}

}  // namespace net
