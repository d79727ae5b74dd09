#include "browser_proc/quiet_watch.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/idle_report.h"
#include "browser_proc/peer.h"

namespace browser {
namespace {

bool CountsAgree(const std::vector<proto::IdleReport>& reports) {
  // An end that has not been opened yet has sent and received nothing.
  struct Ends {
    proto::IdleReport::ChannelCount one;
    proto::IdleReport::ChannelCount other;
  };
  std::map<uint32_t, Ends> channels;
  for (const proto::IdleReport& report : reports) {
    for (const auto& count : report.channels()) {
      Ends& ends = channels[count.channel()];
      ends.other = std::exchange(ends.one, count);
    }
  }
  return std::ranges::all_of(channels, [](const auto& channel) {
    const auto& [one, other] = channel.second;
    return one.sent() == other.received() && one.received() == other.sent();
  });
}

// Returns whether all have answered.
bool Ask(const std::vector<Peer*>& peers) {
  for (Peer* peer : peers) {
    if (!peer->idle_report) peer->AskForIdleReport();
  }
  return std::ranges::all_of(peers, [](Peer* peer) { return peer->idle_report.has_value(); });
}

}  // namespace

bool LookForQuiet(Context& context) {
  std::vector<Peer*> script_runners;
  std::vector<Peer*> services;
  for (const auto& [id, peer] : context.peers) {
    if (peer->is_spare) continue;
    if (peer->is_dying() || peer->is_stopped()) return false;
    const bool is_service =
        peer->kind() == base::RoleKind::kNetwork || peer->kind() == base::RoleKind::kGpu;
    (is_service ? services : script_runners).push_back(peer);
  }
  // The pages are usually the last to fall idle, so the services are asked after them.
  if (!Ask(script_runners) || !Ask(services)) return false;

  std::vector<proto::IdleReport> reports = {base::CountChannels(context.process)};
  for (const auto& [id, peer] : context.peers) {
    if (peer->idle_report) reports.push_back(*std::exchange(peer->idle_report, std::nullopt));
  }
  if (CountsAgree(reports)) return true;
  if (Ask(script_runners)) Ask(services);
  return false;
}

}  // namespace browser
