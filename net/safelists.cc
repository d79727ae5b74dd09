#include "net/safelists.h"

#include <algorithm>

#include "base/strings.h"
#include "net/mime_type.h"

namespace net {
namespace {

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(
      names, [text](std::string_view name) { return base::EqualsIgnoreCase(text, name); });
}

bool HasCorsUnsafeByte(std::string_view value) {
  return value.find_first_of("\"():<>?@[\\]{}") != std::string_view::npos ||
         std::ranges::any_of(value, [](char c) { return absl::ascii_iscntrl(c) && c != '\t'; });
}

bool HasOnly(std::string_view value, bool (*is_allowed)(unsigned char), std::string_view others) {
  return std::ranges::all_of(
      value, [&](char c) { return is_allowed(c) || others.find(c) != std::string_view::npos; });
}

// "bytes=0-" or "bytes=0-99"
bool IsSimpleRange(std::string_view value) {
  constexpr std::string_view kUnit = "bytes=";
  if (!value.starts_with(kUnit)) return false;
  value.remove_prefix(kUnit.size());
  return HasOnly(value, absl::ascii_isdigit, "-") && std::ranges::count(value, '-') == 1 &&
         !value.starts_with('-');
}

}  // namespace

std::string NormalizeMethod(std::string_view method) {
  const bool common = IsOneOf(method, {"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"});
  return common ? base::ToUpper(method) : std::string(method);
}

bool IsForbiddenMethod(std::string_view method) {
  return IsOneOf(method, {"CONNECT", "TRACE", "TRACK"});
}

bool IsCorsSafelistedMethod(std::string_view method) {
  return method == "GET" || method == "HEAD" || method == "POST";
}

bool IsForbiddenRequestHeader(std::string_view name, std::string_view value) {
  if (IsOneOf(name, {"X-HTTP-Method", "X-HTTP-Method-Override", "X-Method-Override"})) {
    return std::ranges::any_of(base::Split(value, ','), [](std::string_view method) {
      return IsForbiddenMethod(base::Trim(method));
    });
  }
  const std::string lower = base::ToLower(name);
  // Chromium: the standard lets script set User-Agent.
  return lower.starts_with("proxy-") || lower.starts_with("sec-") ||
         IsOneOf(name, {"Accept-Charset",
                        "Accept-Encoding",
                        "Access-Control-Request-Headers",
                        "Access-Control-Request-Method",
                        "Connection",
                        "Content-Length",
                        "Cookie",
                        "Cookie2",
                        "Date",
                        "DNT",
                        "Expect",
                        "Host",
                        "Keep-Alive",
                        "Origin",
                        "Referer",
                        "Set-Cookie",
                        "TE",
                        "Trailer",
                        "Transfer-Encoding",
                        "Upgrade",
                        "User-Agent",
                        "Via"});
}

bool IsForbiddenResponseHeader(std::string_view name) {
  return IsOneOf(name, {"Set-Cookie", "Set-Cookie2"});
}

bool IsCorsSafelistedRequestHeader(std::string_view name, std::string_view value) {
  constexpr size_t kMaxValueSize = 128;
  if (value.size() > kMaxValueSize || HasCorsUnsafeByte(value)) return false;
  if (IsOneOf(name, {"Accept-Language", "Content-Language"})) {
    return HasOnly(value, absl::ascii_isalnum, " *,-.;=");
  }
  if (IsOneOf(name, {"Content-Type"})) {
    const std::optional<MimeType> type = MimeType::Parse(value);
    return type && IsOneOf(type->essence, {"application/x-www-form-urlencoded",
                                           "multipart/form-data", "text/plain"});
  }
  return IsOneOf(name, {"Accept"}) || (IsOneOf(name, {"Range"}) && IsSimpleRange(value));
}

bool IsCorsSafelistedResponseHeader(std::string_view name) {
  return IsOneOf(name, {"Cache-Control", "Content-Language", "Content-Length", "Content-Type",
                        "Expires", "Last-Modified", "Pragma"});
}

}  // namespace net
