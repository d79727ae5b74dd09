#include "network_proc/reply.h"

#include <algorithm>

namespace network {
namespace {

class ReplyJob : public Job {
 public:
  ReplyJob(Timeline& timeline, Reply reply, Receiver& receiver)
      : steps_(timeline), reply_(std::move(reply)), receiver_(receiver) {
    steps_.Soon([this] {
      PlanNextStep();
      receiver_.OnHead(std::move(reply_.head));
    });
  }

  void Grant(size_t bytes) override {
    credit_ += bytes;
    if (std::exchange(stalled_, false)) PlanNextStep();
  }

 private:
  void PlanNextStep() {
    if (piece_ == reply_.body.size()) {
      steps_.Soon([this] { receiver_.OnEnd(std::move(reply_.end)); });
    } else {
      steps_.After(std::exchange(reply_.body[piece_].delay, {}), [this] { SendChunk(); });
    }
  }

  void SendChunk() {
    stalled_ = credit_ == 0;
    if (stalled_) return;
    Reply::Piece& piece = reply_.body[piece_];
    const size_t count = std::min({piece.size, credit_, net::kChunkSize});
    std::string bytes = piece.read(count);
    if (bytes.size() < count) return receiver_.OnEnd({"net::ERR_CONTENT_LENGTH_MISMATCH"});
    credit_ -= count;
    piece.size -= count;
    if (piece.size == 0) ++piece_;
    PlanNextStep();
    if (count > 0) receiver_.OnChunk({std::move(bytes), count});
  }

  Steps steps_;
  Reply reply_;
  Receiver& receiver_;
  size_t piece_ = 0;
  size_t credit_ = net::kWindowSize;
  bool stalled_ = false;
};

Reply WithBodyHeaders(int status, std::string_view content_type, size_t size) {
  Reply reply = Reply::WithStatus(status);
  reply.head.headers.Append("Content-Type", content_type);
  reply.head.headers.Append("Content-Length", std::to_string(size));
  return reply;
}

}  // namespace

Reply Reply::WithStatus(int status) {
  Reply reply;
  reply.head.status = status;
  reply.head.status_text = net::ReasonPhrase(status);
  return reply;
}

Reply Reply::WithText(int status, std::string_view content_type, std::string text) {
  Reply reply = WithBodyHeaders(status, content_type, text.size());
  reply.Append(std::make_shared<std::string>(std::move(text)));
  return reply;
}

std::optional<Reply> Reply::WithFile(base::OpenedFile file, std::string_view content_type) {
  if (!file.fd) return std::nullopt;
  const size_t size = file.size;
  Reply reply = WithBodyHeaders(200, content_type, size);
  reply.body.push_back(
      {.size = size, .read = [file = std::move(file)](size_t count) { return file.Read(count); }});
  return reply;
}

void Reply::Append(std::shared_ptr<const std::string> bytes, base::Duration delay) {
  const size_t size = bytes->size();
  auto read = [bytes = std::move(bytes), offset = size_t{0}](size_t count) mutable {
    return bytes->substr(std::exchange(offset, offset + count), count);
  };
  body.push_back({delay, size, std::move(read)});
}

std::unique_ptr<Job> SendReply(Timeline& timeline, const net::Request& request, Reply reply,
                               Receiver& receiver) {
  if (request.method == "HEAD" || net::IsNullBodyStatus(reply.head.status)) reply.body.clear();
  return std::make_unique<ReplyJob>(timeline, std::move(reply), receiver);
}

}  // namespace network
