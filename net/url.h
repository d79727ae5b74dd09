#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace net {

// A valid, absolute URL: https://url.spec.whatwg.org/. The default one is about:blank.
// Simplified: file: URLs have no rules for Windows' drive letters, and queries are always UTF-8.
class Url {
 public:
  static std::optional<Url> Parse(std::string_view text, const Url* base = nullptr);
  std::optional<Url> Resolve(std::string_view text) const { return Parse(text, this); }

  bool operator==(const Url&) const = default;

  const std::string& scheme() const { return scheme_; }
  bool IsHttp() const { return scheme_ == "http" || scheme_ == "https"; }
  bool HasCredentials() const { return !username_.empty() || !password_.empty(); }
  const std::optional<std::string>& query() const { return query_; }
  const std::optional<std::string>& fragment() const { return fragment_; }

  Url WithoutFragment() const;
  // An opaque origin, such as that of a data: URL, is the same as no other.
  bool IsSameOrigin(const Url& other) const;

  // The parts as script reads them. An opaque origin reads "null".
  std::string href() const;
  std::string origin() const;
  std::string protocol() const { return scheme_ + ':'; }
  const std::string& username() const { return username_; }
  const std::string& password() const { return password_; }
  std::string host() const;
  std::string hostname() const { return host_.value_or(""); }
  std::string port() const { return port_ ? std::to_string(*port_) : ""; }
  const std::string& pathname() const { return path_; }
  std::string search() const { return query_ && !query_->empty() ? '?' + *query_ : ""; }
  std::string hash() const { return fragment_ && !fragment_->empty() ? '#' + *fragment_ : ""; }

  // The parts as script writes them. A value that does not fit changes nothing.
  void SetProtocol(std::string_view value);
  void SetUsername(std::string_view value);
  void SetPassword(std::string_view value);
  void SetHost(std::string_view value);
  void SetHostname(std::string_view value);
  void SetPort(std::string_view value);
  void SetPathname(std::string_view value);
  void SetSearch(std::string_view value);
  void SetHash(std::string_view value);

 private:
  bool IsSpecial() const;
  bool IsSlash(char character) const;
  bool CanHaveCredentialsOrPort() const;
  size_t FindSlash(std::string_view text) const;

  // Each takes text from which the query and the fragment have been cut.
  bool ParseAfterScheme(std::string_view text);
  bool ParseRelative(std::string_view text, const Url& base);
  bool ParseAuthorityAndPath(std::string_view text);
  bool ParseHostname(std::string_view text);
  bool ParsePort(std::string_view digits);
  void ParsePath(std::string_view text);
  void AppendSegments(std::string_view text);
  void RemoveLastSegment();

  void SetQuery(std::string_view text);
  void SetHostAndPort(std::string_view value, bool allow_port);

  std::string scheme_ = "about";
  std::string username_;
  std::string password_;
  std::optional<std::string> host_;
  std::optional<uint16_t> port_;  // Absent when it is the scheme's default.
  std::string path_ = "blank";
  bool has_opaque_path_ = true;  // As in mailto:a@b, which is no list of segments.
  std::optional<std::string> query_;
  std::optional<std::string> fragment_;
};

}  // namespace net
