#include "network_proc/request_rules.h"

#include <algorithm>
#include <array>

namespace network {
namespace {

std::string_view AcceptedTypes(net::Destination destination) {
  switch (destination) {
    case net::Destination::kDocument:
      return "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
    case net::Destination::kStyle:
      return "text/css,*/*;q=0.1";
    case net::Destination::kImage:
      return "image/png,image/jpeg,image/gif,*/*;q=0.5";
    default:
      return "*/*";
  }
}

// Simplified: the referrer policy is always the default, strict-origin-when-cross-origin.
std::optional<std::string> ReferrerFor(const net::Request& request) {
  if (!request.client || !request.client->IsHttp()) return std::nullopt;
  const net::Url& client = *request.client;
  if (client.scheme() == "https" && request.url.scheme() != "https") return std::nullopt;
  const bool same_origin = client.IsSameOrigin(request.url);
  return client.origin() + (same_origin ? client.pathname() + client.search() : "/");
}

}  // namespace

bool HasBadPort(const net::Url& url) {
  // https://fetch.spec.whatwg.org/#port-blocking
  static constexpr std::array kBadPorts = {
      0,    1,    7,    9,    11,   13,   15,   17,   19,   20,   21,   22,   23,   25,
      37,   42,   43,   53,   69,   77,   79,   87,   95,   101,  102,  103,  104,  109,
      110,  111,  113,  115,  117,  119,  123,  135,  137,  139,  143,  161,  179,  389,
      427,  465,  512,  513,  514,  515,  526,  530,  531,  532,  540,  548,  554,  556,
      563,  587,  601,  636,  989,  990,  993,  995,  1719, 1720, 1723, 2049, 3659, 4045,
      4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080};
  return !url.port().empty() && std::ranges::binary_search(kBadPorts, std::stoi(url.port()));
}

void AddBrowserHeaders(net::Request& request, const std::string& origin) {
  net::HeaderList& headers = request.headers;
  headers.SetIfMissing("Accept", AcceptedTypes(request.destination));
  headers.SetIfMissing("Accept-Language", "en-US,en;q=0.9");
  headers.Set("User-Agent", net::kUserAgent);
  if (!origin.empty()) headers.Set("Origin", origin);
  if (const auto referrer = ReferrerFor(request)) headers.Set("Referer", *referrer);
  if (request.cache == net::CacheMode::kNoCache) headers.SetIfMissing("Cache-Control", "max-age=0");
  if (request.cache == net::CacheMode::kNoStore || request.cache == net::CacheMode::kReload) {
    headers.SetIfMissing("Pragma", "no-cache");
    headers.SetIfMissing("Cache-Control", "no-cache");
  }
}

void ApplyRedirect(net::Request& request, int status, net::Url location) {
  const bool becomes_get = status == 303
                               ? request.method != "HEAD"
                               : (status == 301 || status == 302) && request.method == "POST";
  if (becomes_get) {
    request.method = "GET";
    request.body.reset();
    for (const char* name :
         {"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"}) {
      request.headers.Remove(name);
    }
  }
  if (!location.IsSameOrigin(request.url)) request.headers.Remove("Authorization");
  if (!location.fragment()) location.SetHash(request.url.hash());
  request.url = std::move(location);
}

}  // namespace network
