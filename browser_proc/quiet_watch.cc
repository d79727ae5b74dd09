#include "browser_proc/quiet_watch.h"

#include <algorithm>
#include <map>

#include "base/idle_report.h"

namespace browser {

QuietWatch::QuietWatch(base::Process& browser, std::vector<Peer*> renderers,
                       std::vector<Peer*> services, std::function<void()> on_quiet)
    : browser_(browser),
      renderers_(std::move(renderers)),
      services_(std::move(services)),
      on_quiet_(std::move(on_quiet)) {}

void QuietWatch::Start() {
  if (!awaited_.empty()) return;
  reports_.clear();
  Ask(renderers_);
}

void QuietWatch::DidReport(const Peer& peer, proto::IdleReport report) {
  if (std::erase(awaited_, &peer) == 0) return;
  reports_.push_back(std::move(report));
  if (!awaited_.empty()) return;
  if (reports_.size() < renderers_.size() + services_.size()) return Ask(services_);
  reports_.push_back(base::CountChannels(browser_));
  if (CountsAgree()) {
    on_quiet_();
  } else {
    Start();
  }
}

void QuietWatch::Ask(const std::vector<Peer*>& peers) {
  awaited_ = peers;
  for (Peer* peer : peers) peer->AskForIdleReport();
}

bool QuietWatch::CountsAgree() const {
  // An end that has not been opened yet has sent and received nothing.
  struct Ends {
    proto::IdleReport::ChannelCount one;
    proto::IdleReport::ChannelCount other;
  };
  std::map<uint32_t, Ends> channels;
  for (const proto::IdleReport& report : reports_) {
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

}  // namespace browser
