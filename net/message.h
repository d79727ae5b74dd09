#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"
#include "net/header_list.h"
#include "net/url.h"

// Requests and responses as plain values: https://fetch.spec.whatwg.org/#requests
namespace net {

// A body travels in pieces of at most this size,
constexpr size_t kChunkSize = size_t{64} << 10;
// and never runs further ahead of its reader than this. It is the size of Chromium's data pipe.
constexpr size_t kWindowSize = size_t{512} << 10;

constexpr std::string_view kUserAgent = "Mozilla/5.0 (X11; Linux x86_64) browsersim";

// What the response is for. kEmpty is script's own fetch() or XMLHttpRequest.
enum class Destination { kEmpty, kDocument, kScript, kModule, kStyle, kImage, kFont, kWorker };
enum class Priority { kLowest, kLow, kMedium, kHigh, kHighest };
enum class RequestMode { kCors, kNoCors, kSameOrigin, kNavigate };
enum class CredentialsMode { kSameOrigin, kOmit, kInclude };
enum class CacheMode { kDefault, kNoStore, kReload, kNoCache, kForceCache, kOnlyIfCached };
enum class RedirectMode { kFollow, kError, kManual };
enum class ResponseType { kDefault, kBasic, kCors, kOpaque, kOpaqueRedirect, kError };

struct Request {
  std::string method = "GET";
  Url url;
  HeaderList headers;
  std::shared_ptr<const std::string> body;  // Null for none.
  // The page or worker that asks, which gives the origin and the referrer. Without one, as in a
  // navigation, no rule about origins applies.
  std::optional<Url> client;
  Destination destination = Destination::kEmpty;
  Priority priority = Priority::kHigh;
  RequestMode mode = RequestMode::kCors;
  CredentialsMode credentials = CredentialsMode::kSameOrigin;
  CacheMode cache = CacheMode::kDefault;
  RedirectMode redirect = RedirectMode::kFollow;
  // Set when script listens to the upload, which would otherwise tell it that a server exists.
  bool force_preflight = false;
  // Made up to fill a warm cache. It stands for an earlier visit, so routes leave no mark on it.
  bool from_earlier_visit = false;
};

// All of a response but its body.
struct ResponseHead {
  bool ok() const { return status >= 200 && status <= 299; }

  int status = 200;
  std::string status_text;
  HeaderList headers;
  ResponseType type = ResponseType::kDefault;
  std::optional<Url> url;  // After redirects.
  bool redirected = false;
};

// Where a load's time went, in the terms of https://w3c.github.io/resource-timing/. Without a
// redirect its two moments are zero. On a connection used before, connecting takes no time.
struct LoadTiming {
  base::TimePoint start;
  base::TimePoint redirect_start;
  base::TimePoint redirect_end;
  base::TimePoint fetch_start;
  base::TimePoint connect_start;
  base::TimePoint connect_end;
  base::TimePoint request_start;
  base::TimePoint response_start;
  base::TimePoint response_end;
  uint64_t transfer_size = 0;  // Zero when the cache answered alone.
  uint64_t encoded_size = 0;
  uint64_t decoded_size = 0;
  std::string protocol;  // "http/1.1" or "h2"
  // False when another origin answered without Timing-Allow-Origin. Script may then see only
  // `start` and `response_end`.
  bool details_allowed = true;
};

struct LoadEnd {
  // Empty on success. Otherwise the cause, for the console: "net::ERR_CONNECTION_REFUSED".
  std::string error;
  LoadTiming timing;
};

// "OK", "Not Found", ...; empty for a status that has no usual phrase.
std::string_view ReasonPhrase(int status);
bool IsRedirectStatus(int status);
bool IsNullBodyStatus(int status);

}  // namespace net
