#pragma once

#include <functional>
#include <vector>

#include "browser_proc/peer.h"
#include "proto/control.pb.h"

namespace browser {

// Finds the moment when nothing is left to do, in any process or on the way between two.
//
// Each child answers once it is idle, with its counts of messages. Only a message can make an idle
// process busy again, and the first such message was counted by its sender and not by its receiver.
// So if both ends of every channel agree, the run is quiet. If not, the children are asked again.
class QuietWatch {
 public:
  // The page is usually the last to fall idle, so the services are asked after the renderers.
  QuietWatch(base::Process& browser, std::vector<Peer*> renderers, std::vector<Peer*> services,
             std::function<void()> on_quiet);

  // Has `on_quiet` called once.
  void Start();
  void Stop() { awaited_.clear(); }

  void DidReport(const Peer& peer, proto::IdleReport report);

 private:
  void Ask(const std::vector<Peer*>& peers);
  bool CountsAgree() const;

  base::Process& browser_;
  std::vector<Peer*> renderers_;
  std::vector<Peer*> services_;
  std::function<void()> on_quiet_;
  std::vector<Peer*> awaited_;
  std::vector<proto::IdleReport> reports_;
};

}  // namespace browser
