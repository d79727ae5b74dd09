#include "base/idle_report.h"

namespace base {

proto::IdleReport CountChannels(Process& process) {
  proto::IdleReport report;
  for (const auto& count : process.message_counts()) {
    proto::IdleReport::ChannelCount& channel = *report.add_channels();
    channel.set_channel(count->channel);
    channel.set_sent(count->sent);
    channel.set_received(count->received);
  }
  return report;
}

void ReportWhenIdle(Process& process, uint32_t reply_channel,
                    std::function<void(proto::IdleReport)> send) {
  process.activity().WhenIdle([&process, reply_channel, send = std::move(send)] {
    // A message may arrive while we count. Its handler then holds the process busy or has changed
    // the counts, and either way tries this again as it ends.
    proto::IdleReport report = CountChannels(process);
    if (!process.activity().idle()) return false;
    if (report.SerializeAsString() != CountChannels(process).SerializeAsString()) return false;
    for (proto::IdleReport::ChannelCount& channel : *report.mutable_channels()) {
      if (channel.channel() == reply_channel) channel.set_sent(channel.sent() + 1);
    }
    send(std::move(report));
    return true;
  });
}

}  // namespace base
