#include "network_proc/real_servers.h"

#include "net/wire.h"
#include "proto/transfer.pb.h"

namespace network {
namespace {

void ToWire(const net::Request& request, proto::StartTransfer& start) {
  start.set_method(request.method);
  start.set_url(request.url.href());
  for (const auto& [name, value] : request.headers) {
    proto::Header& header = *start.add_headers();
    header.set_name(name);
    header.set_value(value);
  }
  if (request.body) start.set_body(*request.body);
  start.set_use_cookies(request.credentials == net::CredentialsMode::kInclude);
}

}  // namespace

class RealServers::RemoteJob : public Job {
 public:
  RemoteJob(RealServers& servers, const net::Request& request, Receiver& receiver)
      : servers_(servers), id_(++servers.last_id_) {
    servers_.receivers_[id_] = &receiver;
    Command("start transfer", [&](auto& command) { ToWire(request, *command.mutable_start()); });
  }

  ~RemoteJob() override {
    if (servers_.receivers_.erase(id_) == 0) return;
    Command("cancel transfer", [](auto& command) { command.set_cancel(true); });
  }

  void Grant(size_t bytes) override {
    Command("resume transfer", [bytes](auto& command) { command.set_grant(bytes); });
  }

 private:
  template <typename Fill>
  void Command(const char* name, const Fill& fill) {
    proto::TransferCommand command;
    command.set_transfer(id_);
    fill(command);
    servers_.Command(name, std::move(command));
  }

  RealServers& servers_;
  Transfers::TransferId id_;
};

RealServers::RealServers(base::Process& process, Transfers& transfers, StepPoster post_step)
    : process_(process), transfers_(transfers), post_step_(std::move(post_step)) {}

std::unique_ptr<Job> RealServers::Start(const net::Request& request, Receiver& receiver) {
  if (!sockets_) {
    sockets_ = &process_.StartTaskRunner("sockets");
    poll_ = sockets_->MakeAlarm(base::TaskRunner::kUnrecorded, [this] { PollSockets(); });
  }
  return std::make_unique<RemoteJob>(*this, request, receiver);
}

void RealServers::Command(const char* name, proto::TransferCommand command) {
  sockets_->Post(name, [this, command = std::move(command)]() mutable {
    transfers_.Perform(std::move(command));
    poll_->Set(process_.clock().Now());
  });
  transfers_.Interrupt();
}

// An alarm, unlike posted work, lets the run end while a response that nobody reads trickles in.
void RealServers::PollSockets() {
  proto::TransferCommand poll;
  poll.set_poll(true);
  // A real server takes real time, whichever clock the run is on.
  const auto start = std::chrono::steady_clock::now();
  base::Clock& clock = process_.clock();
  const base::TimePoint start_in_run = clock.Now();
  proto::TransferEvents news = transfers_.Perform(poll);
  const base::Duration took = std::chrono::steady_clock::now() - start;
  clock.Spend(std::max(took - (clock.Now() - start_in_run), base::Duration::zero()));
  for (proto::TransferEvent& event : *news.mutable_events()) {
    post_step_([this, event = std::move(event)]() mutable { Deliver(event); });
  }
  if (news.has_work()) poll_->Set(process_.clock().Now());
}

void RealServers::Deliver(proto::TransferEvent& event) {
  const auto found = receivers_.find(event.transfer());
  if (found == receivers_.end()) return;
  Receiver& receiver = *found->second;
  if (event.has_head()) {
    const proto::TransferEvent::Head& head = event.head();
    receiver.OnHead({net::FromWire(head.response()), head.is_http2(),
                     std::chrono::microseconds(head.connect_microseconds())});
  } else if (event.has_chunk()) {
    proto::TransferEvent::Chunk& chunk = *event.mutable_chunk();
    receiver.OnChunk({std::move(*chunk.mutable_bytes()), chunk.encoded_size()});
  } else {
    receivers_.erase(found);
    receiver.OnEnd({event.end()});
  }
}

}  // namespace network
