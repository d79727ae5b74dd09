#include "network_proc/freshness.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "base/strings.h"

namespace network {
namespace {

// With no word from the server, a response stays fresh for a tenth of the time that it had gone
// unchanged.
constexpr int kHeuristicDivisor = 10;

// The standard caps ages at 2^31 seconds.
constexpr double kMaxSeconds = 1U << 31;

std::optional<int64_t> ParseSeconds(const std::optional<std::string>& text) {
  double seconds = 0;
  if (!text || !std::ranges::all_of(*text, absl::ascii_isdigit)) return std::nullopt;
  if (!absl::SimpleAtod(*text, &seconds)) return std::nullopt;
  return static_cast<int64_t>(std::min(seconds, kMaxSeconds));
}

std::optional<int64_t> ParseDate(const std::optional<std::string>& text) {
  absl::Time time;
  if (!text || !absl::ParseTime("%a, %d %b %Y %H:%M:%S GMT", *text, &time, nullptr)) return {};
  return std::clamp<int64_t>(absl::ToUnixSeconds(time), 0, 2 * kMaxSeconds);
}

int64_t LifetimeInSeconds(const net::HeaderList& headers) {
  if (CacheDirective(headers, "no-cache") || headers.Get("Pragma") == "no-cache") return 0;
  if (const auto max_age = ParseSeconds(CacheDirective(headers, "max-age"))) return *max_age;
  const std::optional<int64_t> date = ParseDate(headers.Get("Date"));
  if (!date) return 0;
  if (headers.Has("Expires")) return ParseDate(headers.Get("Expires")).value_or(0) - *date;
  if (CacheDirective(headers, "must-revalidate")) return 0;
  return (*date - ParseDate(headers.Get("Last-Modified")).value_or(*date)) / kHeuristicDivisor;
}

}  // namespace

std::optional<std::string> CacheDirective(const net::HeaderList& headers, std::string_view name) {
  for (const std::string& item : headers.GetItems("Cache-Control")) {
    const size_t equals = item.find('=');
    if (!base::EqualsIgnoreCase(item.substr(0, equals), name)) continue;
    return equals == std::string::npos ? "" : item.substr(equals + 1);
  }
  return std::nullopt;
}

std::chrono::seconds RemainingFreshness(const net::HeaderList& response_headers) {
  const int64_t age = ParseSeconds(response_headers.Get("Age")).value_or(0);
  return std::chrono::seconds(std::max<int64_t>(0, LifetimeInSeconds(response_headers) - age));
}

}  // namespace network
