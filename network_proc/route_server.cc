#include "network_proc/route_server.h"

#include <fnmatch.h>

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "net/form_encoding.h"
#include "net/mime_type.h"
#include "net/percent_encoding.h"
#include "network_proc/reply.h"

namespace network {
namespace {

using Route = proto::Routes::Route;

// Only `*` is special.
bool MatchesPattern(const std::string& text, const std::string& pattern) {
  const std::string escaped =
      absl::StrReplaceAll(pattern, {{"\\", "\\\\"}, {"[", "\\["}, {"?", "\\?"}});
  return fnmatch(escaped.c_str(), text.c_str(), 0) == 0;
}

bool Matches(const Route& route, const net::Url& url, std::string_view method) {
  if (route.has_times() && route.times() == 0) return false;
  if (!route.method().empty() && route.method() != method) return false;
  if (!route.origin().empty() && route.origin() != url.origin()) return false;
  if (!MatchesPattern(net::PercentDecode(url.pathname()), route.path())) return false;
  const net::FormPairs query = net::ParseFormEncoded(url.query().value_or(""));
  return std::ranges::all_of(route.query(), [&](const proto::Header& wanted) {
    return std::ranges::any_of(query, [&](const auto& pair) {
      return pair.first == wanted.name() && MatchesPattern(pair.second, wanted.value());
    });
  });
}

bool Answers(const Route& route) { return route.status() != 0 || !route.error().empty(); }

// Lets the request's origin read all of the response, unless the route's headers say otherwise.
void AllowOrigin(const net::Request& request, net::HeaderList& headers) {
  const std::optional<std::string> origin = request.headers.Get("Origin");
  if (!origin || origin == request.url.origin()) return;
  const std::string names = absl::StrJoin(
      headers, ", ", [](std::string* out, const net::Header& header) { *out += header.name; });
  headers.SetIfMissing("Access-Control-Expose-Headers", names);
  headers.SetIfMissing("Access-Control-Allow-Origin", *origin);
  headers.SetIfMissing("Access-Control-Allow-Credentials", "true");
  headers.SetIfMissing("Timing-Allow-Origin", *origin);
}

Reply AllowPreflight(const net::Request& request, const std::string& method) {
  Reply reply = Reply::WithStatus(204);
  reply.head.headers = {{"Access-Control-Allow-Methods", method},
                        {"Access-Control-Allow-Headers",
                         request.headers.Get("Access-Control-Request-Headers").value_or("")}};
  AllowOrigin(request, reply.head.headers);
  return reply;
}

std::optional<Reply> MakeReply(const Route& route) {
  Reply reply = Reply::WithStatus(route.status());
  if (!route.file().empty()) {
    std::optional<Reply> file = Reply::WithFile(base::OpenInside({route.file(), route.file()}),
                                                net::ContentTypeForFile(route.file()));
    if (!file) return std::nullopt;
    reply.head.headers = std::move(file->head.headers);
    reply.body = std::move(file->body);
  } else if (route.chunks_size() == 1 && route.error().empty()) {
    reply.head.headers.Append("Content-Length", std::to_string(route.chunks(0).size()));
  }
  for (const std::string& chunk : route.chunks()) {
    reply.Append(std::make_shared<std::string>(chunk),
                 base::Duration(reply.body.empty() ? 0 : route.chunk_delay()));
  }
  reply.end.error = route.error();
  return reply;
}

class RouteJob : public RelayJob {
 public:
  RouteJob(Timeline& timeline, Layer& servers, const Route& route, net::Request request,
           Receiver& receiver)
      : RelayJob(receiver), steps_(timeline), route_(route), request_(std::move(request)) {
    const base::Duration delay(request_.from_earlier_visit ? 0 : route.delay());
    steps_.After(delay, [this, &timeline, &servers] {
      if (!Answers(route_)) return HandDown(servers, request_);
      if (route_.status() == 0) return OnEnd({route_.error()});
      std::optional<Reply> reply = MakeReply(route_);
      if (!reply) return OnEnd({"net::ERR_FILE_NOT_FOUND"});
      if (request_.from_earlier_visit) {
        for (Reply::Piece& piece : reply->body) piece.delay = {};
      }
      lower_ = SendReply(timeline, request_, std::move(*reply), *this);
    });
  }

 private:
  void OnHead(Head head) override {
    for (const proto::Header& header : route_.headers()) {
      head.headers.Set(header.name(), header.value());
    }
    if (route_.cors()) AllowOrigin(request_, head.headers);
    receiver_.OnHead(std::move(head));
  }

  Steps steps_;
  const Route& route_;
  net::Request request_;
};

}  // namespace

Route* RouteServer::Find(const net::Url& url, std::string_view method) {
  for (Route& route : *routes_.mutable_routes()) {
    if (Matches(route, url, method)) return &route;
  }
  return nullptr;
}

std::unique_ptr<Job> RouteServer::Start(const net::Request& request, Receiver& receiver) {
  if (const auto announced = request.headers.Get("Access-Control-Request-Method")) {
    const Route* route = Find(request.url, *announced);
    if (route && route->cors()) {
      return SendReply(timeline_, request, AllowPreflight(request, *announced), receiver);
    }
  }
  Route* route = Find(request.url, request.method);
  if (!route) return servers_.Start(request, receiver);
  if (route->has_times() && !request.from_earlier_visit) route->set_times(route->times() - 1);
  return std::make_unique<RouteJob>(timeline_, servers_, *route, request, receiver);
}

}  // namespace network
