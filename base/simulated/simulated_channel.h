#pragma once

#include <array>
#include <memory>

#include "base/channel.h"

namespace base::simulated {

class SimulatedProcess;

// Makes both ends of a channel that delivers each message after a modelled delay.
struct ChannelEnd {
  SimulatedProcess* process;
  ChannelInfo info;
};
std::array<std::unique_ptr<Channel>, 2> MakeChannel(const std::array<ChannelEnd, 2>& ends);

}  // namespace base::simulated
