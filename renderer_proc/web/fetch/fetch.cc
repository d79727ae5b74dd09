#include "renderer_proc/web/fetch/fetch.h"

#include <algorithm>

#include "base/strings.h"
#include "net/safelists.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/fetch/request.h"
#include "renderer_proc/web/fetch/response.h"
#include "renderer_proc/web/timing/hooks.h"

namespace web {
namespace {

using script::Root;
using script::Value;

// A body that nobody reads yet is taken in up to here, so that it does not hold on to a connection.
constexpr size_t kMaxUnreadBytes = size_t{16} << 20;

// One call of fetch(), until its response's body and all clones of it have been read.
class FetchController : public ByteSource::Producer, Load::Client {
 public:
  explicit FetchController(AbortSignal* signal) : signal_(signal) {}

  script::Promise Start(Request& request) {
    script::Promise promise = promise_.Renew();
    if (signal_)
      abort_algorithm_ = signal_->AddAlgorithm(this, [this] { Fail(signal_->reason()); });
    net::Request plain = request.request();
    plain.headers = request.headers().list();
    auto send = [self = Root(*this), plain](SharedBytes body) mutable {
      plain.body = std::move(body);
      self->Send(std::move(plain));
    };
    request.TakeBytes(send, [self = Root(*this)](const Value&) { self->FailToFetch(); });
    return promise;
  }

  bool HasPendingActivity() const override { return load_.has_value(); }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(signal_, promise_, bodies_); }

 private:
  void Send(net::Request request) {
    if (promise_.empty()) return;
    GlobalScope& scope = GlobalScope::Current();
    const std::string& scheme = request.url.scheme();
    is_data_url_ = scheme == "data";
    if (!request.url.IsHttp() && !is_data_url_ && scheme != "blob") {
      scope.Warn(base::StrCat("Cannot fetch ", threads::ShortName(request.url), ": the scheme \"",
                              scheme, "\" is not supported."));
      return FailToFetch();
    }
    load_.emplace(scope, std::move(request), "fetch");
    load_->Stream(*this);
  }

  void OnHead(net::ResponseHead head) override {
    // Chromium: even a 204 has a body, which is empty. Only an opaque response has none.
    const bool has_body = head.status != 0;
    Response& response = Response::FromHead(std::move(head));
    if (has_body) {
      bodies_.push_back(&script::New<ByteSource>(static_cast<Producer&>(*this)));
      response.SetBody(*bodies_.back(), signal_);
    }
    load_->SetAwaited(false);
    ReportResolving(GlobalScope::Current(), "Window.fetch");
    promise_.Take().Resolve(Value::From(response));
  }

  void OnChunk(std::string bytes) override {
    unconsumed_ += bytes.size();
    const SharedBytes chunk = Share(std::move(bytes));
    ForEachBody([&](ByteSource& body) { body.Write(chunk); });
  }

  void OnEnd(const net::LoadEnd& end) override {
    if (!end.error.empty()) return FailToFetch();
    load_.reset();
    is_data_url_ ? DidChangeDemand() : CloseBodies();
  }

  // Chromium: a data: URL's body ends in a task of its own, once it is being read.
  void CloseDataBodies() {
    is_data_url_ = false;
    GlobalScope::Current().loop().QueueTask(loop::TaskSource::kNetworking, "end of data: URL",
                                            [self = Root(*this)] { self->CloseBodies(); });
  }

  void CloseBodies() {
    ForEachBody([](ByteSource& body) { body.Close(); });
    DidChangeDemand();
  }

  // Script is never told why, or it could explore the user's network.
  void FailToFetch() {
    const Value error = NewTypeError("Failed to fetch");
    ForEachBody([&](ByteSource& body) { body.Fail(error, NewTypeError("network error")); });
    Fail(error);
  }

  void Fail(const Value& error) {
    load_.reset();
    if (!promise_.empty()) promise_.Take().Reject(error);
    ForEachBody([&](ByteSource& body) { body.Fail(error, error); });
    DidChangeDemand();
  }

  // By index, because a body can run script, which can clone another.
  void ForEachBody(absl::FunctionRef<void(ByteSource&)> visit) {
    for (size_t i = 0, count = bodies_.size(); i < count; ++i) visit(*bodies_[i]);
  }

  void AddFork(ByteSource& fork) override { bodies_.push_back(&fork); }

  void DidChangeDemand() override {
    if (std::ranges::all_of(bodies_, &ByteSource::is_finished)) {
      load_.reset();
      if (signal_) signal_->RemoveAlgorithm(abort_algorithm_);
    }
    const bool awaited = std::ranges::any_of(bodies_, &ByteSource::is_awaited);
    if (!load_ && is_data_url_ && awaited) CloseDataBodies();
    if (!load_) return;
    load_->SetAwaited(awaited);
    auto has_room = [](const ByteSource* body) { return body->buffered_size() < kMaxUnreadBytes; };
    if (awaited || std::ranges::all_of(bodies_, has_room))
      load_->Consume(std::exchange(unconsumed_, 0));
  }

  AbortSignal* signal_;
  AbortSignal::AlgorithmId abort_algorithm_ = {};
  PromiseSlot promise_;  // Empty once settled.
  std::optional<Load> load_;
  std::vector<ByteSource*> bodies_;
  size_t unconsumed_ = 0;
  bool is_data_url_ = false;
};

}  // namespace

script::Promise Fetch(const Value& input, const script::Dictionary& init) {
  Request& request = Request::Create(input, init);
  // The request's own signal aborts after the listeners of the one that it follows.
  AbortSignal* signal = request.followed_signal() ? &request.signal() : nullptr;
  if (signal) signal->ThrowIfAborted();
  return script::New<FetchController>(signal).Start(request);
}

// Simplified: the limit is for each beacon, not for all that are under way, and a beacon does not
// outlive its page.
bool SendBeacon(const std::string& url, const std::optional<Value>& data) {
  constexpr size_t kMaxBeaconSize = size_t{64} << 10;
  const std::optional<net::Url> target = ResolveUrl(GlobalScope::Current(), url);
  if (!target) throw script::TypeError("The URL argument is ill-formed or unsupported.");
  if (!target->IsHttp()) throw script::TypeError("Beacons are only supported over HTTP(S).");
  const bool has_body = data && !data->is_null();
  const ExtractedBody body = has_body ? ExtractedBody::From(*data) : ExtractedBody();
  if (has_body && body.bytes->size() > kMaxBeaconSize) return false;

  net::Request request = {.method = "POST",
                          .url = *target,
                          .body = body.bytes,
                          .priority = net::Priority::kLowest,
                          .credentials = net::CredentialsMode::kInclude};
  if (!body.content_type.empty()) request.headers.Set("Content-Type", body.content_type);
  if (body.content_type.empty() ||
      net::IsCorsSafelistedRequestHeader("Content-Type", body.content_type)) {
    request.mode = net::RequestMode::kNoCors;
  }
  LoadWhole(GlobalScope::Current(), std::move(request), "beacon", [](const WholeResponse&) {});
  return true;
}

}  // namespace web
