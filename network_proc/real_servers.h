#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/process.h"
#include "network_proc/curl_client.h"
#include "network_proc/layer.h"

namespace network {

// The lowest layer: servers outside the run. Their sockets are served by a thread of their own,
// which starts with the first request.
class RealServers : public Layer {
 public:
  // Runs a closure on the thread of the other layers, as a step of their timeline.
  using StepPoster = std::function<void(base::Closure)>;

  RealServers(base::Process& process, StepPoster post_step);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class RemoteJob;

  void Command(const char* name, base::Closure command);
  void Deliver(CurlClient::TransferId id, CurlClient::Event event);
  void PollSockets();

  base::Process& process_;
  StepPoster post_step_;
  std::map<CurlClient::TransferId, Receiver*> receivers_;
  CurlClient::TransferId last_id_ = 0;

  base::TaskRunner* sockets_ = nullptr;
  // These belong to the sockets thread.
  CurlClient curl_;
  std::unique_ptr<base::Alarm> poll_;
  std::vector<std::pair<CurlClient::TransferId, CurlClient::Event>> events_;
};

}  // namespace network
