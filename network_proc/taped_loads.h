#pragma once

#include <deque>
#include <map>
#include <vector>

#include "base/tape.h"
#include "network_proc/layer.h"
#include "network_proc/timeline.h"
#include "proto/replay.pb.h"

namespace network {

// The top layer. When the run is recorded, it keeps what each load was told and when. In a replay
// it tells the same again, and asks neither a server nor a file.
class TapedLoads : public Layer {
 public:
  TapedLoads(Timeline& timeline, Layer& live, const proto::RunOptions& options,
             base::TimePoint started);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class Recorder;
  class Player;
  using Load = std::vector<proto::Answer>;

  void ReadTape();
  std::unique_ptr<Job> StartUnrecorded(const net::Request& request, Receiver& receiver);

  Timeline& timeline_;
  Layer& live_;
  const proto::RunOptions& options_;
  base::TimePoint started_;
  std::optional<base::Tape> tape_;
  uint64_t loads_ = 0;
  // By method and URL, the oldest first.
  std::map<std::pair<std::string, std::string>, std::deque<Load>> recorded_;
};

}  // namespace network
