#include "net/url.h"

#include <algorithm>
#include <charconv>

#include "base/strings.h"
#include "net/host.h"
#include "net/percent_encoding.h"

namespace net {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

std::optional<uint16_t> DefaultPort(std::string_view scheme) {
  if (scheme == "http" || scheme == "ws") return 80;
  if (scheme == "https" || scheme == "wss") return 443;
  if (scheme == "ftp") return 21;
  return std::nullopt;
}

bool IsSpecialScheme(std::string_view scheme) { return scheme == "file" || DefaultPort(scheme); }

bool IsScheme(std::string_view text) {
  return !text.empty() && absl::ascii_isalpha(text[0]) && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || c == '+' || c == '-' || c == '.';
  });
}

std::string WithoutTabsAndNewlines(std::string_view text) {
  std::string result(text);
  std::erase_if(result, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return result;
}

std::string_view TrimControlsAndSpaces(std::string_view text) {
  auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Shortens `text` to what comes before `position`, and returns what comes after it.
std::optional<std::string_view> CutAt(std::string_view& text, size_t position) {
  if (position == kNotFound) return std::nullopt;
  const std::string_view rest = text.substr(position + 1);
  text = text.substr(0, position);
  return rest;
}

// The colons inside an IPv6 address's brackets do not count.
size_t FindPortColon(std::string_view text) {
  return text.find(':', text.starts_with('[') ? text.find(']') : 0);
}

std::string_view LeadingDigits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

}  // namespace

std::optional<Url> Url::Parse(std::string_view text, const Url* base) {
  const std::string cleaned = WithoutTabsAndNewlines(TrimControlsAndSpaces(text));
  std::string_view rest = cleaned;
  const auto fragment = CutAt(rest, rest.find('#'));
  const auto query = CutAt(rest, rest.find('?'));

  Url url;
  url.path_.clear();
  url.has_opaque_path_ = false;
  const size_t colon = rest.find(':');
  if (colon != kNotFound && IsScheme(rest.substr(0, colon))) {
    url.scheme_ = base::ToLower(rest.substr(0, colon));
    rest.remove_prefix(colon + 1);
    // For old pages' sake, "http:x" is relative when the base is an http: URL.
    const bool relative = base && url.IsSpecial() && base->scheme_ == url.scheme_;
    if (!(relative ? url.ParseRelative(rest, *base) : url.ParseAfterScheme(rest))) return {};
  } else {
    if (!base) return {};
    if (base->has_opaque_path_ && (!rest.empty() || query || !fragment)) return {};
    url.scheme_ = base->scheme_;
    if (!url.ParseRelative(rest, *base)) return {};
  }
  if (query) url.SetQuery(*query);
  if (fragment) url.fragment_ = PercentEncode(*fragment, EncodeSet::kFragment);
  return url;
}

bool Url::IsSpecial() const { return IsSpecialScheme(scheme_); }

bool Url::IsSlash(char character) const {
  return character == '/' || (character == '\\' && IsSpecial());
}

size_t Url::FindSlash(std::string_view text) const {
  return text.find_first_of(IsSpecial() ? "/\\" : "/");
}

bool Url::ParseAfterScheme(std::string_view text) {
  if (IsSpecial() && scheme_ != "file") {
    while (!text.empty() && IsSlash(text[0])) text.remove_prefix(1);
    return ParseAuthorityAndPath(text);
  }
  if (text.size() >= 2 && IsSlash(text[0]) && IsSlash(text[1])) {
    return ParseAuthorityAndPath(text.substr(2));
  }
  if (scheme_ == "file") host_ = "";
  has_opaque_path_ = !IsSpecial() && !text.starts_with('/');
  if (has_opaque_path_) {
    path_ = PercentEncode(text, EncodeSet::kControl);
  } else {
    ParsePath(text);
  }
  return true;
}

bool Url::ParseRelative(std::string_view text, const Url& base) {
  if (text.size() >= 2 && IsSlash(text[0]) && IsSlash(text[1])) return ParseAfterScheme(text);
  *this = base.WithoutFragment();
  if (text.empty()) return true;
  query_.reset();
  if (IsSlash(text[0])) {
    ParsePath(text);
  } else {
    RemoveLastSegment();
    AppendSegments(text);
  }
  return true;
}

bool Url::ParseAuthorityAndPath(std::string_view text) {
  std::string_view authority = text.substr(0, FindSlash(text));
  ParsePath(text.substr(authority.size()));
  if (scheme_ == "file") return ParseHostname(authority);

  std::string_view credentials = authority;
  const auto after_credentials = CutAt(credentials, credentials.rfind('@'));
  if (after_credentials) {
    authority = *after_credentials;
    const auto password = CutAt(credentials, credentials.find(':'));
    username_ = PercentEncode(credentials, EncodeSet::kUserinfo);
    password_ = PercentEncode(password.value_or(""), EncodeSet::kUserinfo);
  }
  const auto port = CutAt(authority, FindPortColon(authority));
  if (authority.empty() && (after_credentials || port)) return false;
  return ParseHostname(authority) && ParsePort(port.value_or(""));
}

bool Url::ParseHostname(std::string_view text) {
  const bool is_file = scheme_ == "file";
  std::optional<std::string> host = is_file && text.empty() ? "" : ParseHost(text, IsSpecial());
  if (!host) return false;
  host_ = is_file && host == "localhost" ? "" : *host;
  return true;
}

bool Url::ParsePort(std::string_view digits) {
  uint16_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (!digits.empty() && (error != std::errc() || end != digits.end())) return false;
  port_ = number;
  if (digits.empty() || port_ == DefaultPort(scheme_)) port_.reset();
  return true;
}

void Url::ParsePath(std::string_view text) {
  path_.clear();
  if (text.empty() && !IsSpecial()) return;
  AppendSegments(text.substr(!text.empty() && IsSlash(text[0]) ? 1 : 0));
}

void Url::AppendSegments(std::string_view text) {
  for (std::optional<std::string_view> rest = text; rest;) {
    std::string_view segment = *rest;
    rest = CutAt(segment, FindSlash(segment));
    const std::string decoded = PercentDecode(segment);
    if (decoded == "..") RemoveLastSegment();
    if (decoded != "." && decoded != "..") {
      base::StrAppend(path_, "/", PercentEncode(segment, EncodeSet::kPath));
    } else if (!rest) {
      path_ += '/';
    }
  }
}

void Url::RemoveLastSegment() {
  if (!path_.empty()) path_.erase(path_.rfind('/'));
}

void Url::SetQuery(std::string_view text) { query_ = PercentEncode(text, EncodeSet::kQuery); }

Url Url::WithoutFragment() const {
  Url copy = *this;
  copy.fragment_.reset();
  return copy;
}

bool Url::IsSameOrigin(const Url& other) const {
  const std::string own = origin();
  return own != "null" && own == other.origin();
}

std::string Url::href() const {
  std::string text = protocol();
  if (host_) {
    base::StrAppend(text, "//", username_, password_.empty() ? "" : ":", password_,
                    HasCredentials() ? "@" : "", host());
  } else if (!has_opaque_path_ && path_.starts_with("//")) {
    text += "/.";  // Or the path would read as a host.
  }
  text += path_;
  if (query_) base::StrAppend(text, "?", *query_);
  if (fragment_) base::StrAppend(text, "#", *fragment_);
  return text;
}

std::string Url::origin() const {
  if (scheme_ == "blob") {
    const std::optional<Url> inner = Parse(path_);
    return inner && inner->IsHttp() ? inner->origin() : "null";
  }
  // Chromium: a file: URL's origin reads "file://".
  return IsSpecial() ? base::StrCat(scheme_, "://", scheme_ == "file" ? "" : host()) : "null";
}

std::string Url::host() const { return port_ ? base::StrCat(hostname(), ":", *port_) : hostname(); }

bool Url::CanHaveCredentialsOrPort() const { return !hostname().empty() && scheme_ != "file"; }

void Url::SetProtocol(std::string_view value) {
  const std::string scheme =
      base::ToLower(WithoutTabsAndNewlines(value.substr(0, value.find(':'))));
  if (!IsScheme(scheme) || IsSpecialScheme(scheme) != IsSpecial()) return;
  if (scheme == "file" && (HasCredentials() || port_)) return;
  if (scheme_ == "file" && hostname().empty()) return;
  scheme_ = scheme;
  if (port_ == DefaultPort(scheme_)) port_.reset();
}

void Url::SetUsername(std::string_view value) {
  if (CanHaveCredentialsOrPort()) username_ = PercentEncode(value, EncodeSet::kUserinfo);
}

void Url::SetPassword(std::string_view value) {
  if (CanHaveCredentialsOrPort()) password_ = PercentEncode(value, EncodeSet::kUserinfo);
}

void Url::SetHost(std::string_view value) { SetHostAndPort(value, true); }
void Url::SetHostname(std::string_view value) { SetHostAndPort(value, false); }

void Url::SetHostAndPort(std::string_view value, bool allow_port) {
  if (has_opaque_path_) return;
  const std::string cleaned = WithoutTabsAndNewlines(value);
  std::string_view text = cleaned;
  text = text.substr(0, std::min(FindSlash(text), text.find_first_of("?#")));
  const auto port = CutAt(text, FindPortColon(text));
  if (port && (!allow_port || scheme_ == "file")) return;
  if (text.empty() && (port || port_ || HasCredentials())) return;
  if (ParseHostname(text) && port && !port->empty()) SetPort(*port);
}

void Url::SetPort(std::string_view value) {
  const std::string cleaned = WithoutTabsAndNewlines(value);
  const std::string_view digits = LeadingDigits(cleaned);
  if (CanHaveCredentialsOrPort() && (value.empty() || !digits.empty())) ParsePort(digits);
}

void Url::SetPathname(std::string_view value) {
  if (has_opaque_path_) return;
  ParsePath(WithoutTabsAndNewlines(value));
  if (path_.empty() && !host_) path_ = "/";
}

void Url::SetSearch(std::string_view value) {
  query_.reset();
  if (value.starts_with('?')) value.remove_prefix(1);
  // Chromium: the standard keeps a lone question mark.
  if (!value.empty()) SetQuery(WithoutTabsAndNewlines(value));
}

void Url::SetHash(std::string_view value) {
  fragment_.reset();
  if (value.empty()) return;
  fragment_ = PercentEncode(WithoutTabsAndNewlines(value.substr(value[0] == '#' ? 1 : 0)),
                            EncodeSet::kFragment);
}

}  // namespace net
