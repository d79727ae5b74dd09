#include "network_proc/request_trace.h"

#include <array>

#include "base/trace.h"

namespace network {
namespace {

constexpr std::array kPhaseNames = {"queueing", "connecting", "sending",
                                    "waiting",  "receiving",  "cache"};
constexpr size_t kMaxUrlLength = 500;

}  // namespace

void RequestTrace::MoveFromWaitingToConnecting(base::Duration time) {
  for (Start& start : starts_) {
    if (start.phase == Phase::kSending || start.phase == Phase::kWaiting) start.time += time;
  }
}

void RequestTrace::Finish(base::TimePoint end, std::string_view outcome, uint64_t body_size) const {
  const trace::Id id = trace::NewId();
  const std::string url = request_.url.href().substr(0, kMaxUrlLength);
  for (size_t i = 0; trace::IsRecordingWork() && i < starts_.size(); ++i) {
    const bool is_last = i + 1 == starts_.size();
    const base::Duration length = (is_last ? end : starts_[i + 1].time) - starts_[i].time;
    if (length <= base::Duration::zero() && !is_last) continue;
    trace::Mark(trace::MarkKind::kNetworkPhase,
                {.name = kPhaseNames[static_cast<size_t>(starts_[i].phase)],
                 .detail = request_.method + ' ' + url,
                 .id = id,
                 .other_time = starts_[i].time,
                 .count = length.count()});
  }
  trace::Mark(trace::MarkKind::kRequestDone, {.name = outcome,
                                              .detail = url,
                                              .id = id,
                                              .other_time = starts_[0].time,
                                              .count = static_cast<int64_t>(body_size)});
}

}  // namespace network
