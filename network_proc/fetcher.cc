#include "network_proc/fetcher.h"

#include <algorithm>

#include "net/safelists.h"
#include "network_proc/cors.h"
#include "network_proc/reply.h"
#include "network_proc/request_rules.h"

namespace network {
namespace {

using net::RequestMode;
using net::ResponseType;

constexpr int kMaxRedirects = 20;
constexpr size_t kMaxRememberedPreflights = 1024;

}  // namespace

class Fetcher::Fetch : public RelayJob {
 public:
  Fetch(Fetcher& fetcher, const net::Request& request, Receiver& receiver)
      : RelayJob(receiver),
        fetcher_(fetcher),
        request_(request),
        origin_(request.client ? request.client->origin() : ""),
        steps_(fetcher.timeline_),
        start_(steps_.now()) {
    steps_.Soon([this] { MainFetch(); });
  }

 private:
  // Runs again after each redirect.
  void MainFetch() {
    if (!request_.url.IsHttp()) return Fail("net::ERR_UNKNOWN_URL_SCHEME");
    if (HasBadPort(request_.url)) return Fail("net::ERR_UNSAFE_PORT");
    if (request_.client && !request_.client->IsSameOrigin(request_.url)) {
      if (fetcher_.private_origins_.contains(request_.url.origin())) {
        return Fail("net::ERR_BLOCKED_BY_LOCAL_NETWORK_ACCESS_CHECKS");
      }
      if (request_.mode == RequestMode::kCors) {
        tainting_ = ResponseType::kCors;
      } else if (request_.mode == RequestMode::kNoCors &&
                 net::IsCorsSafelistedMethod(request_.method) &&
                 request_.redirect == net::RedirectMode::kFollow) {
        tainting_ = ResponseType::kOpaque;
      } else {
        return Fail("the request's mode does not let it leave its origin");
      }
    }
    in_preflight_ = tainting_ == ResponseType::kCors && NeedsPreflight(request_) && !WasAllowed();
    Send(in_preflight_ ? MakePreflight(request_) : request_);
  }

  void Send(net::Request request) {
    const bool is_read = request.method == "GET" || request.method == "HEAD";
    AddBrowserHeaders(request, tainting_ == ResponseType::kCors || !is_read ? origin_ : "");
    if (request.credentials == net::CredentialsMode::kSameOrigin) {
      request.credentials = tainting_ == ResponseType::kBasic ? net::CredentialsMode::kInclude
                                                              : net::CredentialsMode::kOmit;
    }
    HandDown(fetcher_.http_, request);
  }

  std::string PreflightKey() const { return origin_ + ' ' + request_.url.WithoutFragment().href(); }

  bool WasAllowed() const {
    const auto found = fetcher_.preflights_.find(PreflightKey());
    return found != fetcher_.preflights_.end() && steps_.now() < found->second.expires &&
           EarlierAnswerAllows(request_, origin_, found->second.head);
  }

  void OnHead(Head head) override {
    if (in_preflight_) return OnPreflightAnswer(head);
    if (tainting_ == ResponseType::kCors) {
      if (const Refusal refusal = CheckCors(request_, origin_, head.headers)) {
        return Fail("blocked by CORS: " + *refusal);
      }
    }
    if (tainting_ != ResponseType::kBasic && !AllowsTiming(head)) details_allowed_ = false;
    if (net::IsRedirectStatus(head.status) && head.headers.Has("Location")) return OnRedirect(head);
    // An element may use what another origin sends, as a script or an image. Script may not read
    // it.
    if (tainting_ == ResponseType::kOpaque && request_.destination == net::Destination::kEmpty) {
      return SendNothingBut(ResponseType::kOpaque);
    }
    head.type = tainting_;
    head.url = request_.url;
    head.redirected = redirects_ > 0;
    FilterHead(request_, head);
    receiver_.OnHead(std::move(head));
  }

  void OnPreflightAnswer(const Head& answer) {
    if (const Refusal refusal = CheckPreflight(request_, origin_, answer)) {
      return Fail("blocked by CORS: in the answer to the preflight, " + *refusal);
    }
    if (fetcher_.preflights_.size() == kMaxRememberedPreflights) fetcher_.preflights_.clear();
    fetcher_.preflights_[PreflightKey()] = {answer, steps_.now() + PreflightMaxAge(answer)};
    in_preflight_ = false;
    Send(request_);
  }

  void OnRedirect(const Head& head) {
    if (request_.redirect == net::RedirectMode::kManual) {
      return SendNothingBut(ResponseType::kOpaqueRedirect);
    }
    if (request_.redirect == net::RedirectMode::kError) return Fail("it was redirected");
    std::optional<net::Url> location = request_.url.Resolve(*head.headers.Get("Location"));
    if (!location) return Fail("net::ERR_INVALID_REDIRECT");
    if (!location->IsHttp()) return Fail("net::ERR_UNSAFE_REDIRECT");
    if (++redirects_ > kMaxRedirects) return Fail("net::ERR_TOO_MANY_REDIRECTS");
    // A third origin must not take the second one's request for the page's.
    if (tainting_ != ResponseType::kBasic && !location->IsSameOrigin(request_.url))
      origin_ = "null";
    ApplyRedirect(request_, head.status, std::move(*location));
    redirect_end_ = steps_.now();
    MainFetch();
  }

  bool AllowsTiming(const Head& head) const {
    return std::ranges::any_of(head.headers.GetItems("Timing-Allow-Origin"),
                               [&](const auto& item) { return item == "*" || item == origin_; });
  }

  void SendNothingBut(ResponseType type) {
    Reply reply = Reply::WithStatus(0);
    reply.head.type = type;
    if (type == ResponseType::kOpaqueRedirect) reply.head.url = request_.url;
    reply.end.timing = {.response_end = steps_.now(), .details_allowed = false};
    lower_ = SendReply(fetcher_.timeline_, request_, std::move(reply), receiver_);
  }

  void OnEnd(net::LoadEnd end) override {
    if (redirects_ > 0) {
      end.timing.redirect_start = start_;
      end.timing.redirect_end = redirect_end_;
    }
    end.timing.response_end = steps_.now();
    end.timing.details_allowed = details_allowed_ && end.error.empty();
    receiver_.OnEnd(std::move(end));
  }

  void Fail(std::string cause) {
    lower_.reset();
    OnEnd({std::move(cause)});
  }

  Fetcher& fetcher_;
  net::Request request_;
  std::string origin_;
  Steps steps_;
  // How the response will be filtered. Once a request has left its origin, this stays so.
  ResponseType tainting_ = ResponseType::kBasic;
  bool in_preflight_ = false;
  bool details_allowed_ = true;
  int redirects_ = 0;
  base::TimePoint start_;
  base::TimePoint redirect_end_;
};

std::unique_ptr<Job> Fetcher::Start(const net::Request& request, Receiver& receiver) {
  return std::make_unique<Fetch>(*this, request, receiver);
}

}  // namespace network
