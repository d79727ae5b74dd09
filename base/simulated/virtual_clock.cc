#include "base/simulated/virtual_clock.h"

#include "proto/settings.pb.h"

namespace base::simulated {
namespace {

// Not zero, which stands for "no time" in messages and records.
constexpr TimePoint kStart(1s);
// A real run starts anywhere between two vsyncs.
constexpr Duration kStartSpread = 1s;
// The date in a seeded run.
constexpr std::chrono::sys_days kSeededDate = std::chrono::year(2025) / 1 / 1;

struct LoopState {
  Meter meter;
  std::function<void()> poll_requester;
};
// Of the loop thread that this OS thread carries, if any.
thread_local LoopState* loop = nullptr;

}  // namespace

VirtualClock::VirtualClock(const proto::RunOptions& options)
    : seeded_(options.has_seed()),
      thread_hop_(options.settings().cost().thread_hop()),
      message_(options.settings().cost().message()),
      jitter_(options.seed()),
      scheduler_(kStart + jitter_.UpTo(kStartSpread)),
      epoch_offset_((seeded_ ? kSeededDate : std::chrono::system_clock::now()).time_since_epoch() -
                    scheduler_.now().time_since_epoch()) {}

void VirtualClock::Spend(Duration cost) {
  cost = jitter_.Around(cost);
  Advance(loop && !scheduler_.in_task_runner() ? loop->meter.Spend(cost) : cost);
}

void VirtualClock::SetPollRequester(std::function<void()> request) {
  if (!loop) return;
  ticker_.SetRequest(nullptr);
  loop->poll_requester = std::move(request);
  ticker_.SetRequest(&loop->poll_requester);
}

void VirtualClock::Poll() {
  if (!loop) return;
  if (const Duration burnt = loop->meter.Poll(); burnt > Duration::zero()) Advance(burnt);
}

TimePoint VirtualClock::ReachTime(const Scheduler::Thread& thread) const {
  return scheduler_.current() == &thread ? Now() : Now() + thread_hop_;
}

TimePoint VirtualClock::MessageArrivalTime() {
  return Now() + message_ + jitter_.Lateness(message_);
}

void VirtualClock::RunMetered(Closure& body) {
  LoopState state = {.meter = Meter(seeded_, meter_report_)};
  loop = &state;
  ticker_.SetRequest(nullptr);
  state.meter.Resume();
  body();
  ticker_.SetRequest(nullptr);
  loop = nullptr;
}

TimePoint VirtualClock::FinishWork() { return Now() + loop->meter.Rest(); }

void VirtualClock::Block() {
  ticker_.SetRequest(nullptr);
  scheduler_.Block();
  ticker_.SetRequest(&loop->poll_requester);
  loop->meter.Resume();
}

void VirtualClock::Advance(Duration work) {
  if (!scheduler_.Advance(work)) return;
  ticker_.SetRequest(&loop->poll_requester);
  loop->meter.Resume();
}

}  // namespace base::simulated
