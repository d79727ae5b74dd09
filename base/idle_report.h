#pragma once

#include <functional>

#include "base/process.h"
#include "proto/control.pb.h"

namespace base {

// What the process has sent and handled so far, on each of its channels.
proto::IdleReport CountChannels(Process& process);

// Calls `send` once, from any thread, when the process is next idle. The report already counts
// the message on `reply_channel` that will carry it.
void ReportWhenIdle(Process& process, uint32_t reply_channel,
                    std::function<void(proto::IdleReport)> send);

// Answers a ReportWhenIdle that came from the browser process on `browser`.
template <template <typename, typename> class Endpoint, typename Outgoing, typename Incoming>
void AnswerWhenIdle(Process& process, Endpoint<Outgoing, Incoming>& browser) {
  ReportWhenIdle(process, browser.info().id, [&browser](const proto::IdleReport& report) {
    Outgoing message;
    *message.mutable_idle_report() = report;
    browser.Send("idle", message);
  });
}

}  // namespace base
