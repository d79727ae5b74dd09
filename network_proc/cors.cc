#include "network_proc/cors.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/strings.h"
#include "net/safelists.h"

namespace network {
namespace {

// A request with credentials must be allowed by name; "*" does not cover it.
bool AllowsWildcard(const net::Request& request) {
  return request.credentials != net::CredentialsMode::kInclude;
}

bool ListsHeader(const std::vector<std::string>& list, std::string_view name, bool wildcard) {
  return std::ranges::any_of(list, [&](const std::string& item) {
    return base::EqualsIgnoreCase(item, name) || (wildcard && item == "*");
  });
}

std::vector<std::string> UnsafeHeaderNames(const net::Request& request) {
  std::vector<std::string> names;
  for (const auto& [name, value] : request.headers.SortAndCombine()) {
    if (!net::IsCorsSafelistedRequestHeader(name, value)) names.push_back(name);
  }
  return names;
}

}  // namespace

Refusal CheckCors(const net::Request& request, const std::string& origin,
                  const net::HeaderList& response_headers) {
  const std::optional<std::string> allowed = response_headers.Get("Access-Control-Allow-Origin");
  if (!allowed) return "the response has no Access-Control-Allow-Origin header";
  if (allowed == "*" && !AllowsWildcard(request)) {
    return "Access-Control-Allow-Origin is '*', which does not cover a request with credentials";
  }
  if (allowed != "*" && allowed != origin) {
    return base::StrCat("Access-Control-Allow-Origin is '", *allowed, "', not '", origin, "'");
  }
  if (!AllowsWildcard(request) &&
      response_headers.Get("Access-Control-Allow-Credentials") != "true") {
    return "the request has credentials, and Access-Control-Allow-Credentials is not 'true'";
  }
  return std::nullopt;
}

bool NeedsPreflight(const net::Request& request) {
  return request.force_preflight || !net::IsCorsSafelistedMethod(request.method) ||
         !UnsafeHeaderNames(request).empty();
}

net::Request MakePreflight(const net::Request& request) {
  net::Request preflight = {.method = "OPTIONS",
                            .url = request.url,
                            .headers = {{"Access-Control-Request-Method", request.method}},
                            .priority = request.priority,
                            .credentials = net::CredentialsMode::kOmit};
  if (const auto names = UnsafeHeaderNames(request); !names.empty()) {
    preflight.headers.Append("Access-Control-Request-Headers", absl::StrJoin(names, ","));
  }
  return preflight;
}

Refusal CheckPreflight(const net::Request& request, const std::string& origin,
                       const net::ResponseHead& answer) {
  if (Refusal refusal = CheckCors(request, origin, answer.headers)) return refusal;
  if (!answer.ok()) return base::StrCat("the status is ", answer.status);

  const bool wildcard = AllowsWildcard(request);
  const auto allows = [&](const std::string& method) {
    return method == request.method || (wildcard && method == "*");
  };
  if (!net::IsCorsSafelistedMethod(request.method) &&
      std::ranges::none_of(answer.headers.GetItems("Access-Control-Allow-Methods"), allows)) {
    return base::StrCat("Access-Control-Allow-Methods lacks ", request.method);
  }
  const std::vector<std::string> allowed = answer.headers.GetItems("Access-Control-Allow-Headers");
  for (const std::string& name : UnsafeHeaderNames(request)) {
    if (!ListsHeader(allowed, name, wildcard)) return "Access-Control-Allow-Headers lacks " + name;
  }
  return std::nullopt;
}

// Chromium: "*" covers Authorization in a fresh answer, though not in a remembered one. In the
// standard it never does.
bool EarlierAnswerAllows(const net::Request& request, const std::string& origin,
                         const net::ResponseHead& answer) {
  return !CheckPreflight(request, origin, answer) &&
         (!request.headers.Has("Authorization") ||
          ListsHeader(answer.headers.GetItems("Access-Control-Allow-Headers"), "Authorization",
                      false));
}

base::Duration PreflightMaxAge(const net::ResponseHead& answer) {
  constexpr std::chrono::seconds kDefault(5);
  constexpr std::chrono::seconds kLongest = std::chrono::hours(2);  // Chromium's limit.
  int64_t seconds = 0;
  if (!absl::SimpleAtoi(answer.headers.Get("Access-Control-Max-Age").value_or(""), &seconds)) {
    return kDefault;
  }
  return std::clamp(std::chrono::seconds(seconds), std::chrono::seconds(0), kLongest);
}

void FilterHead(const net::Request& request, net::ResponseHead& head) {
  const std::vector<std::string> exposed = head.headers.GetItems("Access-Control-Expose-Headers");
  head.headers.RemoveIf([&](const net::Header& header) {
    if (net::IsForbiddenResponseHeader(header.name)) return true;
    return head.type == net::ResponseType::kCors &&
           !net::IsCorsSafelistedResponseHeader(header.name) &&
           !ListsHeader(exposed, header.name, AllowsWildcard(request));
  });
}

}  // namespace network
