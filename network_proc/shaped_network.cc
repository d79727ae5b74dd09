#include "network_proc/shaped_network.h"

#include "absl/strings/numbers.h"
#include "network_proc/request_trace.h"

namespace network {
namespace {

// Resource Timing counts every response's headers as this many bytes.
constexpr size_t kHeaderSize = 300;

// Chromium reads this much of an unwanted body to its end, to keep the connection.
constexpr size_t kMaxDrainedBody = 16 << 10;

bool HasLittleBody(const Head& head) {
  size_t size = 0;
  if (absl::SimpleAtoi(head.headers.Get("Content-Length").value_or(""), &size)) {
    return size <= kMaxDrainedBody;
  }
  return net::IsRedirectStatus(head.status) || net::IsNullBodyStatus(head.status);
}

}  // namespace

class ShapedNetwork::Transaction : public RelayJob {
 public:
  Transaction(ShapedNetwork& network, ConnectionPool& pool, const net::Request& request,
              Receiver& receiver)
      : RelayJob(receiver),
        network_(network),
        pool_(pool),
        request_(request),
        steps_(network.timeline_),
        trace_(request_, steps_.now()),
        upload_(network.uplink_, [this](size_t) { DidUpload(); }),
        download_(network.downlink_, [this](size_t bytes) { DidDownload(bytes); }) {
    timing_.fetch_start = steps_.now();
    claim_.emplace(pool, request.priority, [this](base::TimePoint start) { DidConnect(start); });
  }

  ~Transaction() override { trace_.Finish(steps_.now(), outcome_, timing_.decoded_size); }

 private:
  void DidConnect(base::TimePoint connect_start) {
    const bool reused = connect_start == steps_.now();
    timing_.connect_start = reused ? timing_.fetch_start : connect_start;
    timing_.connect_end = reused ? timing_.fetch_start : steps_.now();
    timing_.request_start = steps_.now();
    trace_.Begin(Phase::kConnecting, connect_start);
    trace_.Begin(Phase::kSending, steps_.now());
    if (!request_.body || request_.body->empty()) return AwaitResponse();
    upload_.Add(request_.body->size());
  }

  void DidUpload() {
    if (upload_.backlog() == 0) AwaitResponse();
    receiver_.OnUploaded(request_.body->size() - upload_.backlog());
  }

  // Simplified: the whole round trip is taken on the way there, which the page cannot tell.
  void AwaitResponse() {
    trace_.Begin(Phase::kWaiting, steps_.now());
    const base::Duration round_trip = network_.round_trips_.Next();
    steps_.After(round_trip + network_.timeline_.draw_request_delay(),
                 [this] { HandDown(network_.servers_, request_); });
  }

  void OnHead(Head head) override {
    if (head.is_http2) pool_.SetHttp2(*head.is_http2);
    if (head.connect_time > base::Duration::zero()) CountRealHandshake(head.connect_time);
    if (pool_.is_http2()) download_.ShareConnection(request_.url.origin(), request_.priority);
    if (HasLittleBody(head)) claim_->AllowReuse();
    timing_.protocol = pool_.is_http2() ? "h2" : "http/1.1";
    timing_.response_start = steps_.now();
    outcome_ = std::to_string(head.status);
    trace_.Begin(Phase::kReceiving, steps_.now());
    receiver_.OnHead(std::move(head));
  }

  // A real server's handshake is known only afterwards. It is added to the modelled one.
  void CountRealHandshake(base::Duration time) {
    time = std::min(time, steps_.now() - timing_.request_start);
    if (timing_.connect_start == timing_.connect_end) timing_.connect_start = timing_.request_start;
    timing_.request_start += time;
    timing_.connect_end = timing_.request_start;
    trace_.MoveFromWaitingToConnecting(time);
  }

  void OnChunk(Chunk chunk) override {
    timing_.encoded_size += chunk.encoded_size;
    timing_.decoded_size += chunk.bytes.size();
    if (network_.downlink_.limited()) download_.Add(chunk.encoded_size);
    if (download_.backlog() == 0) return receiver_.OnChunk(std::move(chunk));
    under_way_ += chunk.bytes;
  }

  // The line carries the compressed bytes, and each part of those stands for its share of the body.
  void DidDownload(size_t bytes) {
    const size_t share = under_way_.size() * bytes / (download_.backlog() + bytes);
    Chunk chunk = {under_way_.substr(0, share), bytes};
    under_way_.erase(0, share);
    if (download_.backlog() == 0 && end_) steps_.Soon([this] { Finish(); });
    if (share > 0) receiver_.OnChunk(std::move(chunk));
  }

  void OnEnd(net::LoadEnd end) override {
    end_ = std::move(end);
    if (download_.backlog() == 0) Finish();
  }

  void Finish() {
    if (end_->error.empty()) {
      claim_->AllowReuse();
    } else {
      outcome_ = end_->error;
    }
    claim_.reset();
    timing_.response_end = steps_.now();
    timing_.transfer_size = kHeaderSize + timing_.encoded_size;
    receiver_.OnEnd({std::move(end_->error), timing_});
  }

  ShapedNetwork& network_;
  ConnectionPool& pool_;
  net::Request request_;
  Steps steps_;
  RequestTrace trace_;
  Link::Flow upload_;
  Link::Flow download_;
  std::optional<ConnectionPool::Claim> claim_;
  std::string under_way_;  // Sent by the server, and still on the line.
  std::optional<net::LoadEnd> end_;
  net::LoadTiming timing_;
  std::string outcome_ = "cancelled";
};

ShapedNetwork::ShapedNetwork(Timeline& timeline, Layer& servers, const Conditions& conditions,
                             uint64_t seed)
    : timeline_(timeline),
      servers_(servers),
      conditions_(conditions),
      round_trips_(conditions, seed),
      uplink_(timeline, conditions.upload),
      downlink_(timeline, conditions.download) {}

std::unique_ptr<Job> ShapedNetwork::Start(const net::Request& request, Receiver& receiver) {
  const auto [pool, is_new] = pools_.try_emplace(request.url.origin(), timeline_, round_trips_,
                                                 conditions_, request.url.scheme() == "https");
  return std::make_unique<Transaction>(*this, pool->second, request, receiver);
}

}  // namespace network
