#include "renderer_proc/threads/http_thread.h"

#include "base/endpoint.h"
#include "net/data_url.h"
#include "net/wire.h"
#include "proto/network.pb.h"
#include "renderer_proc/loop/replay.h"

namespace threads {
namespace {

using Event = HttpThread::Event;

// Chromium's limit for a URL, which also keeps a request within one message.
constexpr size_t kMaxRequestHeadSize = size_t{2} << 20;
constexpr size_t kMaxWholeBodySize = size_t{1} << 30;

std::string TaskName(const Event& event, const std::string& short_name) {
  if (std::holds_alternative<HttpThread::Uploaded>(event)) return "upload to " + short_name;
  if (std::holds_alternative<net::ResponseHead>(event)) return "response for " + short_name;
  if (std::holds_alternative<std::string>(event)) return "data from " + short_name;
  return (std::get<net::LoadEnd>(event).error.empty() ? "end of " : "failure of ") + short_name;
}

}  // namespace

// The channel to the network process, and the loads on it. All of it belongs to the http thread.
class HttpThread::Connection {
 public:
  Connection(base::Process& process, base::TaskRunner& runner)
      : process_(process), runner_(runner) {
    process.OnChannel(base::Method::kNetworkLoad, runner,
                      [this](auto channel) { Accept(std::move(channel)); });
  }

  void Start(LoadId id, net::Request request, Listener listener) {
    loads_[id] = {.listener = std::move(listener)};
    if (endpoint_) return SendRequest(id, request);
    unsent_.emplace(id, std::move(request));
  }

  // Credit is returned in batches, so that a small response needs no message at all.
  void Consume(LoadId id, size_t bytes) {
    const auto found = loads_.find(id);
    if (found == loads_.end()) return;
    found->second.consumed += bytes;
    if (found->second.consumed < net::kWindowSize / 4) return;
    proto::RendererToNetwork message;
    message.set_consumed(std::exchange(found->second.consumed, 0));
    Send("consumed", id, message);
  }

  void Cancel(LoadId id) {
    if (loads_.erase(id) == 0 || unsent_.erase(id) > 0) return;
    proto::RendererToNetwork message;
    message.set_cancel(true);
    Send("cancel", id, message);
  }

 private:
  struct Load {
    Listener listener;
    size_t consumed = 0;
  };

  // A network process that was started again is just a new channel.
  void Accept(std::unique_ptr<base::Channel> channel) {
    if (endpoint_) OnClosed();
    endpoint_.emplace(process_, std::move(channel));
    endpoint_->Listen(runner_, {.on_message = [this](auto& message) { OnMessage(message); },
                                .on_closed = [this] { OnClosed(); }});
    for (const auto& [id, request] : std::exchange(unsent_, {})) SendRequest(id, request);
  }

  void OnClosed() {
    for (auto& [id, load] : std::exchange(loads_, {}))
      load.listener(id, net::LoadEnd{kNetworkLost});
    endpoint_.reset();
  }

  void Send(std::string_view name, LoadId id, proto::RendererToNetwork& message) {
    message.set_load(static_cast<uint64_t>(id));
    endpoint_->Send(name, message);
  }

  void SendRequest(LoadId id, const net::Request& request) {
    proto::RendererToNetwork message;
    net::ToWire(request, *message.mutable_start());
    if (message.ByteSizeLong() > kMaxRequestHeadSize) {
      return loads_.extract(id).mapped().listener(id, net::LoadEnd{"net::ERR_MSG_TOO_BIG"});
    }
    std::string_view body = request.body ? *request.body : std::string_view();
    std::string name = request.method + ' ' + ShortName(request.url);
    do {
      message.set_body_chunk(std::string(body.substr(0, net::kChunkSize)));
      body.remove_prefix(message.body_chunk().size());
      Send(std::exchange(name, "request data"), id, message);
      message.Clear();
    } while (!body.empty());
  }

  void OnMessage(proto::NetworkToRenderer& message) {
    const LoadId id{message.load()};
    const auto found = loads_.find(id);
    if (found == loads_.end()) return;
    const Listener& listener = found->second.listener;
    if (message.has_uploaded()) listener(id, Uploaded{message.uploaded()});
    if (message.has_head()) listener(id, net::FromWire(message.head()));
    if (!message.body_chunk().empty()) listener(id, std::move(*message.mutable_body_chunk()));
    if (!message.has_end()) return;
    listener(id, net::FromWire(message.end()));
    loads_.erase(found);
  }

  base::Process& process_;
  base::TaskRunner& runner_;
  std::optional<base::Endpoint<proto::RendererToNetwork, proto::NetworkToRenderer>> endpoint_;
  std::map<LoadId, Load> loads_;
  std::map<LoadId, net::Request> unsent_;  // While there is no channel.
};

// Keeps back the events of loads that answer too soon. All of it belongs to the http thread.
class HttpThread::Holds {
 public:
  Holds(base::Clock& clock, base::TaskRunner& runner)
      : clock_(clock),
        alarm_(runner.MakeAlarm("hand over early responses", [this] { ReleaseDue(); })) {}

  Listener Hold(LoadId id, base::TimePoint until, Listener listener) {
    auto held = std::make_shared<Held>(Held{until, std::move(listener)});
    held_[id] = held;
    return [this, held](LoadId load, Event event) {
      ReleaseDue();
      if (!held_.contains(load)) return held->listener(load, std::move(event));
      held->events.emplace_back(trace::Post(kHeldResponse), std::move(event));
    };
  }

  void Release(LoadId id) {
    const auto entry = held_.extract(id);
    if (!entry) return;
    Held& held = *entry.mapped();
    for (auto& [cause, event] : std::exchange(held.events, {})) {
      const trace::Slice slice(trace::Category::kStep, kHeldResponse, cause);
      held.listener(id, std::move(event));
    }
  }

 private:
  static constexpr std::string_view kHeldResponse = "held response";

  struct Held {
    base::TimePoint until;
    Listener listener;
    std::vector<std::pair<trace::Id, Event>> events;
  };

  void ReleaseDue() {
    while (!held_.empty() && held_.begin()->second->until <= clock_.Now())
      Release(held_.begin()->first);
    alarm_->Set(held_.empty() ? base::kNever : held_.begin()->second->until);
  }

  base::Clock& clock_;
  std::unique_ptr<base::Alarm> alarm_;
  std::map<LoadId, std::shared_ptr<Held>>
      held_;  // Loads start in order, so they fall due in order.
};

HttpThread::HttpThread(base::Process& process)
    : runner_(process.StartTaskRunner("http")),
      connection_(std::make_unique<Connection>(process, runner_)),
      holds_(std::make_unique<Holds>(process.clock(), runner_)) {}

HttpThread::~HttpThread() = default;

HttpThread::LoadId HttpThread::Start(net::Request request, base::TimePoint not_before,
                                     Listener listener) {
  const LoadId id{++last_id_};
  // A blob is looked up at once, so that its URL may be revoked as soon as the load has begun.
  std::optional<BlobContents> blob = FindBlob(request.url);
  runner_.Post("start load", [this, id, not_before, request = std::move(request),
                              blob = std::move(blob), listener = std::move(listener)]() mutable {
    if (not_before != base::TimePoint())
      listener = holds_->Hold(id, not_before, std::move(listener));
    if (request.url.scheme() != "data" && request.url.scheme() != "blob") {
      return connection_->Start(id, std::move(request), std::move(listener));
    }
    for (Event& event : RespondLocally(request, blob)) listener(id, std::move(event));
  });
  return id;
}

HttpThread::LoadId HttpThread::Stream(net::Request request, base::TimePoint not_before,
                                      std::shared_ptr<loop::Inbox> inbox,
                                      std::function<void(Event)> handle) {
  auto post = [inbox = std::move(inbox), handle = std::move(handle), sender = loop::Sender::New(),
               short_name = ShortName(request.url)](LoadId, Event event) {
    std::string name = TaskName(event, short_name);
    const loop::Sender this_load(sender);
    inbox->Post(loop::TaskSource::kNetworking, std::move(name),
                [handle, event = std::move(event)]() mutable { handle(std::move(event)); });
  };
  return Start(std::move(request), not_before, std::move(post));
}

HttpThread::LoadId HttpThread::LoadWhole(net::Request request, base::TimePoint not_before,
                                         std::function<void(WholeResponse)> done) {
  auto gather = [this, done = std::move(done), whole = WholeResponse()](LoadId id,
                                                                        Event event) mutable {
    if (auto* head = std::get_if<net::ResponseHead>(&event)) whole.head = std::move(*head);
    if (auto* chunk = std::get_if<std::string>(&event); chunk && done) {
      whole.body += *chunk;
      connection_->Consume(id, chunk->size());
      if (whole.body.size() > kMaxWholeBodySize) {
        Cancel(id);
        event = net::LoadEnd{"net::ERR_FILE_TOO_BIG"};
      }
    }
    if (auto* end = std::get_if<net::LoadEnd>(&event); end && done) {
      whole.end = std::move(*end);
      std::exchange(done, nullptr)(std::move(whole));
    }
  };
  return Start(std::move(request), not_before, std::move(gather));
}

void HttpThread::Hurry(std::vector<LoadId> ids) {
  runner_.Post("stop holding responses", [this, ids = std::move(ids)] {
    for (const LoadId id : ids) holds_->Release(id);
  });
}

void HttpThread::Consume(LoadId id, size_t bytes) {
  runner_.Post("return credit", [this, id, bytes] { connection_->Consume(id, bytes); });
}

void HttpThread::Cancel(LoadId id) {
  runner_.Post("cancel load", [this, id] { connection_->Cancel(id); });
}

void HttpThread::AddBlobUrl(const std::string& url, BlobContents contents) {
  const std::lock_guard lock(blobs_mutex_);
  blobs_[url] = std::move(contents);
}

void HttpThread::RemoveBlobUrl(const std::string& url) {
  const std::lock_guard lock(blobs_mutex_);
  blobs_.erase(url);
}

std::optional<HttpThread::BlobContents> HttpThread::FindBlob(const net::Url& url) {
  if (url.scheme() != "blob") return std::nullopt;
  const std::lock_guard lock(blobs_mutex_);
  const auto found = blobs_.find(url.WithoutFragment().href());
  return found == blobs_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Event> RespondLocally(const net::Request& request,
                                  const std::optional<HttpThread::BlobContents>& blob) {
  net::ResponseHead head = {
      .status_text = "OK", .type = net::ResponseType::kBasic, .url = request.url};
  std::string body;
  if (request.url.scheme() == "data") {
    std::optional<net::DataUrl> data = net::DataUrl::Parse(request.url);
    if (!data) return {net::LoadEnd{"net::ERR_INVALID_URL"}};
    head.headers = {{"Content-Type", data->content_type}};
    if (request.method != "HEAD") body = std::move(data->body);
  } else {
    if (!blob) return {net::LoadEnd{"net::ERR_FILE_NOT_FOUND"}};
    if (request.method != "GET") return {net::LoadEnd{"net::ERR_METHOD_NOT_SUPPORTED"}};
    body = *blob->bytes;
    head.headers = {{"Content-Length", std::to_string(body.size())}, {"Content-Type", blob->type}};
  }
  std::vector<Event> events = {std::move(head)};
  if (!body.empty()) events.emplace_back(std::move(body));
  events.emplace_back(net::LoadEnd{});
  return events;
}

std::string ShortName(const net::Url& url) {
  constexpr size_t kMaxLength = 60;
  std::string name = url.IsHttp() ? url.pathname() + url.search() : url.href();
  return name.size() > kMaxLength ? name.substr(0, kMaxLength) + "..." : name;
}

}  // namespace threads
