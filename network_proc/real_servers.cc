#include "network_proc/real_servers.h"

namespace network {
namespace {

// Virtual time stands still during a poll, so this is how far it may fall behind a real server's.
constexpr std::chrono::milliseconds kLongestPoll(2);

}  // namespace

class RealServers::RemoteJob : public Job {
 public:
  RemoteJob(RealServers& servers, const net::Request& request, Receiver& receiver)
      : servers_(servers), curl_(servers.curl_), id_(++servers.last_id_) {
    servers_.receivers_[id_] = &receiver;
    servers_.Command("start transfer",
                     [&curl = curl_, id = id_, request] { curl.Start(id, request); });
  }

  ~RemoteJob() override {
    if (servers_.receivers_.erase(id_) == 0) return;
    servers_.Command("cancel transfer", [&curl = curl_, id = id_] { curl.Cancel(id); });
  }

  void Grant(size_t bytes) override {
    servers_.Command("resume transfer",
                     [&curl = curl_, id = id_, bytes] { curl.Grant(id, bytes); });
  }

 private:
  RealServers& servers_;
  CurlClient& curl_;
  CurlClient::TransferId id_;
};

RealServers::RealServers(base::Process& process, StepPoster post_step)
    : process_(process),
      post_step_(std::move(post_step)),
      curl_([this](auto id, CurlClient::Event event) {
        events_.emplace_back(id, std::move(event));
      }) {}

std::unique_ptr<Job> RealServers::Start(const net::Request& request, Receiver& receiver) {
  if (!sockets_) {
    sockets_ = &process_.StartTaskRunner("sockets");
    poll_ = sockets_->MakeAlarm(base::TaskRunner::kUnrecorded, [this] { PollSockets(); });
  }
  return std::make_unique<RemoteJob>(*this, request, receiver);
}

void RealServers::Command(const char* name, base::Closure command) {
  sockets_->Post(name, [this, command = std::move(command)]() mutable {
    command();
    poll_->Set(process_.clock().Now());
  });
  curl_.Interrupt();
}

// An alarm, unlike posted work, lets the run end while a response that nobody reads trickles in.
void RealServers::PollSockets() {
  if (curl_.HasWork()) {
    // A real server takes real time, whichever clock the run is on.
    const auto start = std::chrono::steady_clock::now();
    curl_.Poll(events_.empty() ? kLongestPoll : std::chrono::milliseconds(0));
    process_.clock().Spend(std::chrono::steady_clock::now() - start);
  }
  for (auto& [id, event] : std::exchange(events_, {})) {
    post_step_(
        [this, id = id, event = std::move(event)]() mutable { Deliver(id, std::move(event)); });
  }
  if (curl_.HasWork()) poll_->Set(process_.clock().Now());
}

void RealServers::Deliver(CurlClient::TransferId id, CurlClient::Event event) {
  const auto found = receivers_.find(id);
  if (found == receivers_.end()) return;
  Receiver& receiver = *found->second;
  if (auto* head = std::get_if<Head>(&event)) return receiver.OnHead(std::move(*head));
  if (auto* chunk = std::get_if<Chunk>(&event)) return receiver.OnChunk(std::move(*chunk));
  receivers_.erase(found);
  receiver.OnEnd(std::get<net::LoadEnd>(std::move(event)));
}

}  // namespace network
