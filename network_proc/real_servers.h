#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/process.h"
#include "network_proc/layer.h"
#include "network_proc/transfers.h"

namespace network {

// The lowest layer: servers outside the run. Their sockets are served by a thread of their own,
// which starts with the first request.
class RealServers : public Layer {
 public:
  // Runs a closure on the thread of the other layers, as a step of their timeline.
  using StepPoster = std::function<void(base::Closure)>;

  RealServers(base::Process& process, Transfers& transfers, StepPoster post_step);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class RemoteJob;

  void Command(const char* name, proto::TransferCommand command);
  void Deliver(proto::TransferEvent& event);
  void PollSockets();

  base::Process& process_;
  Transfers& transfers_;  // The sockets thread's.
  StepPoster post_step_;
  std::map<Transfers::TransferId, Receiver*> receivers_;
  Transfers::TransferId last_id_ = 0;

  base::TaskRunner* sockets_ = nullptr;
  std::unique_ptr<base::Alarm> poll_;
};

}  // namespace network
