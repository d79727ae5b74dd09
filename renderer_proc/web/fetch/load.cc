#include "renderer_proc/web/fetch/load.h"

#include <atomic>
#include <list>

#include "base/strings.h"
#include "net/mime_type.h"
#include "renderer_proc/loop/replay.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

using threads::HttpThread;

struct TimingObserver : script::Object {
  explicit TimingObserver(GlobalScope& /*scope*/) {}
  std::function<void(const ResourceTiming&)> observe;
};

// They end with their global, if not before.
struct OwnerlessLoads : script::Object {
  explicit OwnerlessLoads(GlobalScope& /*scope*/) {}
  std::list<Load> loads;
};

// Chromium: a load takes about this long at the least, so whatever tasks its caller queues come
// first. Ours can take a tenth of that, which would turn `fetch(url); setTimeout(f)` into a race.
constexpr std::chrono::milliseconds kQuickestLoad(2);

// A response waits out that time only while its event loop has other things to do.
class YoungLoads : public script::Object, loop::TaskObserver {
 public:
  explicit YoungLoads(GlobalScope& scope) : scope_(scope) { scope.loop().AddObserver(*this); }

  void Add(HttpThread::LoadId id, base::TimePoint held_until) {
    ids_.push_back(id);
    held_until_ = held_until;
  }

 private:
  void DidRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/,
                  base::TimePoint end) override {
    if (end >= held_until_) ids_.clear();
    if (ids_.empty() || scope_.loop().HasWorkBefore(held_until_)) return;
    scope_.services().http_thread.Hurry(std::exchange(ids_, {}));
  }

  GlobalScope& scope_;
  std::vector<HttpThread::LoadId> ids_;
  base::TimePoint held_until_;
};

}  // namespace

void OnResourceTiming(GlobalScope& scope, std::function<void(const ResourceTiming&)> observer) {
  scope.Get<TimingObserver>().observe = std::move(observer);
}

void LoadWhole(GlobalScope& scope, net::Request request, std::string initiator_type,
               absl::AnyInvocable<void(WholeResponse)> done) {
  std::list<Load>& loads = scope.Get<OwnerlessLoads>().loads;
  const auto load =
      loads.emplace(loads.end(), scope, std::move(request), std::move(initiator_type));
  load->GetWhole([&loads, load, done = std::move(done)](WholeResponse whole) mutable {
    loads.erase(load);
    done(std::move(whole));
  });
}

net::Url UrlOf(const GlobalScope& scope) {
  return net::Url::Parse(scope.url()).value_or(net::Url());
}

std::optional<net::Url> ResolveUrl(const GlobalScope& scope, std::string_view text) {
  return net::Url::Parse(scope.base_url()).value_or(net::Url()).Resolve(text);
}

Load::Load(GlobalScope& scope, net::Request request, std::string initiator_type)
    : scope_(scope),
      http_(scope.services().http_thread),
      request_(std::move(request)),
      timing_{.url = request_.url.href(),
              .initiator_type = std::move(initiator_type),
              .timing = {.start = scope.clock().Now()}},
      keep_alive_(scope.KeepRunAlive()) {
  if (request_.mode != net::RequestMode::kNavigate) request_.client = UrlOf(scope);
}

Load::~Load() {
  *self_ = nullptr;
  if (id_) http_.Cancel(*id_);
}

void Load::Stream(Client& client) {
  client_ = &client;
  auto handle = [self = self_](HttpThread::Event event) {
    if (*self) (*self)->Handle(std::move(event));
  };
  if (request_.url.scheme() == "data") {
    // Chromium: all of it is one task, which this thread queues for itself.
    scope_.loop().QueueTask(loop::TaskSource::kNetworking, "response for a data: URL",
                            [handle, request = request_] {
                              for (auto& event : threads::RespondLocally(request))
                                handle(std::move(event));
                            });
    return;
  }
  DidStart(http_.Stream(request_, NotBefore(), scope_.loop().inbox(), handle));
}

base::TimePoint Load::NotBefore() const {
  const bool is_first = request_.destination == net::Destination::kDocument ||
                        request_.destination == net::Destination::kWorker;
  return is_first ? base::TimePoint() : timing_.timing.start + kQuickestLoad;
}

void Load::DidStart(HttpThread::LoadId id) {
  id_ = id;
  if (NotBefore() != base::TimePoint()) scope_.Get<YoungLoads>().Add(id, NotBefore());
}

void Load::Handle(HttpThread::Event event) {
  if (auto* uploaded = std::get_if<HttpThread::Uploaded>(&event)) {
    client_->OnUploaded(uploaded->bytes);
  } else if (auto* head = std::get_if<net::ResponseHead>(&event)) {
    NoteHead(*head);
    client_->OnHead(std::move(*head));
  } else if (auto* chunk = std::get_if<std::string>(&event)) {
    client_->OnChunk(std::move(*chunk));
  } else {
    Finish(std::get<net::LoadEnd>(event));
    client_->OnEnd(std::get<net::LoadEnd>(event));
  }
}

void Load::GetWhole(absl::AnyInvocable<void(WholeResponse)> done) {
  done_ = std::move(done);
  auto post = [self = self_, inbox = scope_.loop().inbox(), sender = loop::Sender::New(),
               name = "loaded " + threads::ShortName(request_.url)](WholeResponse whole) {
    const loop::Sender this_load(sender);
    inbox->Post(loop::TaskSource::kNetworking, name, [self, whole = std::move(whole)]() mutable {
      Load* load = *self;
      if (!load) return;
      load->NoteHead(whole.head);
      load->Finish(whole.end);
      std::exchange(load->done_, nullptr)(std::move(whole));
    });
  };
  DidStart(http_.LoadWhole(request_, NotBefore(), std::move(post)));
}

std::optional<WholeResponse> Load::Wait(base::TimePoint deadline) {
  struct Result {
    WholeResponse whole;
    std::atomic<bool> ready = false;
  };
  const auto result = std::make_shared<Result>();
  id_ = http_.LoadWhole(request_, {}, [result, inbox = scope_.loop().inbox()](WholeResponse whole) {
    result->whole = std::move(whole);
    result->ready = true;
    inbox->Wake();
  });
  {
    const trace::Slice slice(trace::Category::kStep, "blocked on the network", 0,
                             threads::ShortName(request_.url));
    scope_.loop().BlockUntil([&] { return result->ready.load(); }, deadline);
  }
  if (!result->ready) return std::nullopt;
  NoteHead(result->whole.head);
  Finish(result->whole.end);
  return std::move(result->whole);
}

void Load::Consume(size_t bytes) {
  if (id_ && bytes > 0) http_.Consume(*id_, bytes);
}

void Load::SetAwaited(bool awaited) {
  keep_alive_ = awaited && id_ ? scope_.KeepRunAlive() : base::KeepAlive();
}

void Load::NoteHead(const net::ResponseHead& head) {
  if (head.type != net::ResponseType::kBasic && head.type != net::ResponseType::kCors) return;
  timing_.status = head.status;
  if (const auto type = net::MimeType::Of(head.headers)) timing_.content_type = type->essence;
}

void Load::Finish(const net::LoadEnd& end) {
  id_.reset();
  keep_alive_ = {};
  // Script learns only that a load failed. The person at the console is told why. Whoever asks for
  // a whole resource says so in their own words.
  const bool is_for_script = request_.destination == net::Destination::kEmpty;
  if (!end.error.empty() && is_for_script) {
    const std::string url = request_.url.IsHttp() ? timing_.url : threads::ShortName(request_.url);
    scope_.Warn(base::StrCat(request_.method, " ", url, " failed: ", end.error));
  }
  const TimingObserver* observer = scope_.Find<TimingObserver>();
  if (!observer || !request_.url.IsHttp()) return;
  const base::TimePoint start = timing_.timing.start;
  timing_.timing = end.timing;
  timing_.timing.start = start;
  // The first hop begins when script asks, not when the network process hears of it.
  net::LoadTiming& timing = timing_.timing;
  (timing.redirect_start == base::TimePoint() ? timing.fetch_start : timing.redirect_start) = start;
  if (timing.connect_start == timing.connect_end) {
    timing.connect_start = timing.connect_end = timing.fetch_start;
  }
  if (timing.response_end == base::TimePoint()) timing.response_end = scope_.clock().Now();
  observer->observe(timing_);
}

}  // namespace web
