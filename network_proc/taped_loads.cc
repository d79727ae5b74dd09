#include "network_proc/taped_loads.h"

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "net/wire.h"
#include "network_proc/request_trace.h"
#include "proto/network.pb.h"
#include "proto/settings.pb.h"

namespace network {
namespace {

using Part = proto::NetworkToRenderer;

}  // namespace

class TapedLoads::Recorder : public RelayJob {
 public:
  Recorder(TapedLoads& loads, const net::Request& request, Receiver& receiver)
      : RelayJob(receiver), loads_(loads), id_(++loads.loads_) {
    proto::Answer start;
    start.set_method(request.method);
    start.set_url(request.url.href());
    Record(std::move(start));
    lower_ = loads.StartUnrecorded(request, *this);
  }

 private:
  void OnUploaded(size_t bytes_so_far) override {
    Record([&](Part& part) { part.set_uploaded(bytes_so_far); });
    receiver_.OnUploaded(bytes_so_far);
  }

  void OnHead(Head head) override {
    Record([&](Part& part) { net::ToWire(head, *part.mutable_head()); });
    receiver_.OnHead(std::move(head));
  }

  void OnChunk(Chunk chunk) override {
    Record([&](Part& part) { part.set_body_chunk(chunk.bytes); });
    receiver_.OnChunk(std::move(chunk));
  }

  void OnEnd(net::LoadEnd end) override {
    Record([&](Part& part) { net::ToWire(end, *part.mutable_end()); });
    receiver_.OnEnd(std::move(end));
  }

  void Record(absl::FunctionRef<void(Part&)> fill) {
    Part part;
    fill(part);
    proto::Answer answer;
    answer.set_part(part.SerializeAsString());
    Record(std::move(answer));
  }

  void Record(proto::Answer answer) {
    answer.set_load(id_);
    answer.set_time(base::ToWire(loads_.timeline_.now()));
    loads_.tape_->RecordText(answer.SerializeAsString());
  }

  TapedLoads& loads_;
  uint64_t id_;
};

class TapedLoads::Player : public Job {
 public:
  Player(Timeline& timeline, net::Request request, Load load, Receiver& receiver)
      : request_(std::move(request)),
        steps_(timeline),
        trace_(request_, timeline.now(), Phase::kWaiting),
        receiver_(receiver) {
    if (load.empty()) steps_.Soon([this] { End({"the recorded run did not ask for this"}); });
    for (proto::Answer& answer : load) {
      const base::Duration delay = base::FromWire(answer.time()) - timeline.now();
      steps_.After(std::max(delay, base::Duration::zero()),
                   [this, bytes = std::move(*answer.mutable_part())] { Play(bytes); });
    }
  }

  ~Player() override { trace_.Finish(steps_.now(), outcome_, body_size_); }

  // The recorded times already allow for flow control.
  void Grant(size_t /*bytes*/) override {}

 private:
  void Play(const std::string& bytes) {
    Part part;
    if (!part.ParseFromString(bytes)) return;
    if (part.has_uploaded()) return receiver_.OnUploaded(part.uploaded());
    if (part.has_end()) return End(net::FromWire(part.end()));
    if (part.has_head()) {
      outcome_ = std::to_string(part.head().status());
      trace_.Begin(Phase::kReceiving, steps_.now());
      return receiver_.OnHead({net::FromWire(part.head())});
    }
    body_size_ += part.body_chunk().size();
    if (!part.body_chunk().empty()) receiver_.OnChunk({std::move(*part.mutable_body_chunk())});
  }

  void End(net::LoadEnd end) {
    if (!end.error.empty()) outcome_ = end.error;
    receiver_.OnEnd(std::move(end));
  }

  net::Request request_;
  Steps steps_;
  RequestTrace trace_;
  Receiver& receiver_;
  std::string outcome_ = "cancelled";
  uint64_t body_size_ = 0;
};

TapedLoads::TapedLoads(Timeline& timeline, Layer& live, const proto::RunOptions& options,
                       base::TimePoint started)
    : timeline_(timeline), live_(live), options_(options), started_(started) {
  const base::Tape::Pause only_for_texts;
  tape_.emplace(options, base::Tape::kNetwork);
  ReadTape();
}

void TapedLoads::ReadTape() {
  std::map<uint64_t, Load*> loads;
  while (const std::optional<std::string> text = tape_->PlayText()) {
    proto::Answer answer;
    if (!answer.ParseFromString(*text)) continue;
    Load*& load = loads[answer.load()];
    if (!answer.url().empty()) load = &recorded_[{answer.method(), answer.url()}].emplace_back();
    if (load) load->push_back(std::move(answer));
  }
}

std::unique_ptr<Job> TapedLoads::Start(const net::Request& request, Receiver& receiver) {
  if (!options_.record_chance()) return StartUnrecorded(request, receiver);
  return std::make_unique<Recorder>(*this, request, receiver);
}

std::unique_ptr<Job> TapedLoads::StartUnrecorded(const net::Request& request, Receiver& receiver) {
  if (!options_.has_replay()) return live_.Start(request, receiver);
  std::deque<Load>& loads = recorded_[{request.method, request.url.href()}];
  // The older ones were for a network process that has since died.
  while (loads.size() > 1 && base::FromWire(loads.front().front().time()) < started_) {
    loads.pop_front();
  }
  Load load;
  if (!loads.empty()) {
    load = std::move(loads.front());
    loads.pop_front();
  }
  return std::make_unique<Player>(timeline_, request, std::move(load), receiver);
}

}  // namespace network
