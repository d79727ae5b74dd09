#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "browser_proc/renderers.h"

namespace browser {

// What pages of one origin say to each other: broadcasts, and messages on the ports of shared
// workers. Renderers have no channels between them, so all of it passes through here.
class Messaging {
 public:
  explicit Messaging(Renderers& renderers) : renderers_(renderers) {}

  // Returns false for a message that is malformed, out of turn, or about something else.
  bool OnMessage(const Page& page, proto::RendererToBrowser& message);
  void DidRemovePage(const Page& page);

 private:
  using Port = std::pair<PageId, uint64_t>;
  using WorkerKey = std::tuple<std::string, std::string, std::string>;  // Origin, URL and name.
  struct Worker {
    PageId id = 0;
    std::set<PageId> clients;
  };

  void Broadcast(const Page& sender, const proto::Broadcast& broadcast);
  bool Connect(const Page& client, const proto::SharedWorker& request);
  bool Forward(const Page& sender, proto::PortMessage& message);
  bool Deliver(const Page& sender, const Port& to, proto::PortMessage& message);
  void ClosePortsOf(PageId page, bool has_failed);

  Renderers& renderers_;
  // Each port, with the one that it is entangled with.
  std::map<Port, Port> ports_;
  uint64_t last_port_ = 0;
  std::map<WorkerKey, Worker> workers_;
};

}  // namespace browser
