#include "network_proc/renderer_client.h"

#include <algorithm>

#include "net/wire.h"

namespace network {
namespace {

using Message = proto::NetworkToRenderer;

// A request's body is held whole, because a redirect may need it again.
constexpr uint64_t kMaxRequestBody = uint64_t{256} << 20;

}  // namespace

class RendererClient::Load : public Receiver {
 public:
  Load(RendererClient& client, uint64_t id, net::Request request, std::optional<uint64_t> body_size)
      : client_(client), id_(id), request_(std::move(request)), body_size_(body_size) {}

  // Starts the request once its body is complete.
  void AddToBody(const std::string& chunk) {
    if (job_) return;
    body_ += chunk;
    if (body_.size() < body_size_.value_or(0)) return;
    if (body_size_) request_.body = std::make_shared<std::string>(std::move(body_));
    job_ = client_.network_.Start(request_, *this);
  }

  // A renderer cannot widen its window by claiming to have read what was never sent.
  void DidConsume(uint64_t bytes) {
    bytes = std::min(bytes, unconsumed_);
    unconsumed_ -= bytes;
    if (bytes > 0) job_->Grant(bytes);
  }

 private:
  void OnUploaded(size_t bytes_so_far) override {
    client_.MessageFor(id_, Message::kUploadedFieldNumber).set_uploaded(bytes_so_far);
  }

  void OnHead(Head head) override {
    net::ToWire(head, *client_.MessageFor(id_, Message::kHeadFieldNumber).mutable_head());
  }

  void OnChunk(Chunk chunk) override {
    unconsumed_ += chunk.bytes.size();
    client_.MessageFor(id_, Message::kBodyChunkFieldNumber).set_body_chunk(std::move(chunk.bytes));
  }

  void OnEnd(net::LoadEnd end) override { client_.End(id_, end); }

  RendererClient& client_;
  uint64_t id_;
  net::Request request_;
  std::optional<uint64_t> body_size_;
  std::string body_;
  uint64_t unconsumed_ = 0;
  std::unique_ptr<Job> job_;
};

RendererClient::RendererClient(Layer& network, Sender send)
    : network_(network), send_(std::move(send)) {}

RendererClient::~RendererClient() = default;

void RendererClient::OnMessage(const proto::RendererToNetwork& message) {
  if (message.has_start()) StartLoad(message.load(), message.start());
  const auto found = loads_.find(message.load());
  if (found == loads_.end()) return;
  if (message.cancel()) {
    loads_.erase(found);
    return;
  }
  found->second->AddToBody(message.body_chunk());
  found->second->DidConsume(message.consumed());
}

void RendererClient::StartLoad(uint64_t id, const proto::StartLoad& message) {
  std::optional<net::Request> request = net::FromWire(message);
  if (!request || loads_.contains(id)) return End(id, {"net::ERR_INVALID_ARGUMENT"});
  if (message.body_size() > kMaxRequestBody) return End(id, {"net::ERR_FILE_TOO_BIG"});
  const auto body_size =
      message.has_body_size() ? std::optional(message.body_size()) : std::nullopt;
  loads_[id] = std::make_unique<Load>(*this, id, std::move(*request), body_size);
}

void RendererClient::End(uint64_t id, const net::LoadEnd& end) {
  net::ToWire(end, *MessageFor(id, Message::kEndFieldNumber).mutable_end());
  loads_.erase(id);
}

Message& RendererClient::MessageFor(uint64_t id, int field_number) {
  const auto [newest, is_first] = newest_outgoing_.try_emplace(id);
  if (is_first || outgoing_[newest->second].last_field >= field_number) {
    newest->second = outgoing_.size();
    outgoing_.emplace_back().message.set_load(id);
  }
  outgoing_[newest->second].last_field = field_number;
  return outgoing_[newest->second].message;
}

void RendererClient::Flush() {
  for (auto& [message, last_field] : outgoing_) {
    const char* name = message.body_chunk().empty() ? "load progress" : "response data";
    if (message.has_end()) name = "end of response";
    send_(message.has_head() ? "response" : name, message);
  }
  outgoing_.clear();
  newest_outgoing_.clear();
}

}  // namespace network
