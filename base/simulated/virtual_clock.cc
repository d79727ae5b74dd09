#include "base/simulated/virtual_clock.h"

#include "base/costs.h"
#include "base/simulated/ticker.h"
#include "base/tape.h"
#include "proto/settings.pb.h"

namespace base::simulated {
namespace {

// Not zero, which stands for "no time" in messages and records.
constexpr TimePoint kStart(1s);
// A real run starts anywhere between two ticks of any clock.
constexpr Duration kStartSpread = 1s;
// The date in a seeded run.
constexpr std::chrono::sys_days kSeededDate = std::chrono::year(2025) / 1 / 1;
// What a disk or a local server usually adds to a request, beyond the messages.
constexpr Duration kUsualRequestDelay = 100us;
// How far one thread of a replay may be behind another.
constexpr Duration kLongestLag = 20ms;

struct LoopState {
  Meter meter;
  std::function<void()> poll_requester;
};
// Of the loop thread that this OS thread carries, if any.
thread_local LoopState* loop = nullptr;

TimePoint StartTime(const proto::RunOptions& options, Jitter& jitter) {
  if (options.has_replay()) return FromWire(options.replay().start_time());
  return kStart + jitter.UpTo(kStartSpread);
}

Duration DateAtStart(const proto::RunOptions& options) {
  return (options.has_seed() ? kSeededDate : std::chrono::system_clock::now()).time_since_epoch();
}

}  // namespace

VirtualClock::VirtualClock(const proto::RunOptions& options)
    : options_(options),
      thread_hop_(options.settings().cost().thread_hop()),
      jitter_(options),
      scheduler_(StartTime(options, jitter_)),
      epoch_offset_(DateAtStart(options) - scheduler_.now().time_since_epoch()) {}

TimePoint VirtualClock::Now() const {
  if (!Tape::Current() || !on_loop_thread() || scheduler_.current()->is_ending()) {
    return scheduler_.now();
  }
  const TimePoint now = Recall(scheduler_.now(), Tape::Track::kClock);
  scheduler_.SkipTo(now);
  return now;
}

Duration VirtualClock::SinceUnixEpoch() const {
  const Duration time = scheduler_.now().time_since_epoch() + epoch_offset_;
  return Recall(time / kCoarseStep, Tape::Track::kDate) * kCoarseStep;
}

void VirtualClock::Spend(Duration cost) {
  const Scheduler::Thread* thread = scheduler_.current();
  if (!thread || thread->is_ending()) return;
  cost = jitter_.Around(cost);
  if (!on_loop_thread()) return Advance(Scale(cost, thread->slowdown()));

  Tape* const tape = Tape::Current();
  if (const auto charged_until = tape ? tape->Play(Tape::Track::kCharge) : std::nullopt) {
    // What the recording has is coarse. Where prices were paid, they fill in the rest.
    if (options_.replay().was_on_real_clock()) cost = {};
    loop->meter.Spend({});
    Advance(std::max(Scale(cost, thread->slowdown()),
                     TimePoint(*charged_until * kCoarseStep) - scheduler_.now()));
  } else {
    Advance(Scale(loop->meter.Spend(cost), thread->slowdown()));
  }
  if (tape) tape->Record(Tape::Track::kCharge, scheduler_.now().time_since_epoch() / kCoarseStep);
}

void VirtualClock::DidRunTask() {
  if (!on_loop_thread()) return;
  ThrowIfEnding();
  Stall();
  CountStep();
}

Duration VirtualClock::DrawRequestDelay() {
  return jitter_.Lateness(kUsualRequestDelay) +
         jitter_.StallAt({.time = scheduler_.now(), .is_request = true});
}

void VirtualClock::SetPollRequester(std::function<void()> request) {
  if (!loop) return;
  Ticker::Get().SetRequest(nullptr);
  loop->poll_requester = std::move(request);
  Ticker::Get().SetRequest(&loop->poll_requester);
}

void VirtualClock::Poll() {
  if (!loop) return;
  ThrowIfEnding();
  Duration work = Scale(loop->meter.Poll(), scheduler_.current()->slowdown());
  // A replay is told what work took when it is over. But a loop that another thread ended is never
  // over, so time has to pass in it, though little further than the thread's next reading.
  const Tape* tape = Tape::Current();
  if (const auto next = tape ? tape->Peek(Tape::Track::kClock) : std::nullopt) {
    work = std::min(work, FromWire(*next) + kLongestLag - scheduler_.now());
  }
  if (work > Duration::zero()) Advance(work);
}

TimePoint VirtualClock::ReachTime(const Scheduler::Thread& thread) const {
  return scheduler_.now() + (scheduler_.current() == &thread ? Duration() : thread_hop_);
}

TimePoint VirtualClock::MessageArrivalTime(size_t bytes) {
  const TimePoint now = scheduler_.now();
  const Duration lateness = jitter_.Lateness(MessageCost(options_.settings(), 0));
  return now + MessageCost(options_.settings(), bytes) + lateness + jitter_.StallAt({now});
}

void VirtualClock::RunMetered(int tid, Closure& body) {
  // The debugger makes any script long, and looking must not change the order.
  const Meter::Rules rules = {
      .seeded = options_.has_seed() || options_.has_replay(),
      .long_stretch = options_.record_steps() ? Duration::max() : Meter::kLongStretch};
  MeterReport of_no_interest;
  MeterReport& report = options_.has_replay() ? of_no_interest : meter_report_;
  LoopState state = {.meter = Meter(rules, stretches_[tid], report)};
  loop = &state;
  Ticker::Get().SetRequest(nullptr);
  state.meter.Resume();
  try {
    ThrowIfEnding();
    body();
  } catch (const Terminated&) {
    // Its process is over.
  }
  Ticker::Get().SetRequest(nullptr);
  loop = nullptr;
}

TimePoint VirtualClock::FinishWork() {
  ThrowIfEnding();
  const Duration burnt = loop->meter.Rest();
  if (options_.has_replay()) return scheduler_.now();
  return scheduler_.now() + Scale(burnt, scheduler_.current()->slowdown());
}

void VirtualClock::Block() {
  Ticker::Get().SetRequest(nullptr);
  scheduler_.Block();
  Ticker::Get().SetRequest(&loop->poll_requester);
  ThrowIfEnding();
  loop->meter.Resume();
}

void VirtualClock::AfterSteps(int64_t steps, TimePoint not_before, Closure action) {
  steps_left_ = steps;
  step_action_time_ = not_before;
  step_action_ = std::move(action);
}

void VirtualClock::CountStep() {
  if (--steps_left_ > 0 || scheduler_.now() < step_action_time_) return;
  step_action_time_ = kNever;
  std::exchange(step_action_, nullptr)();
}

bool VirtualClock::on_loop_thread() const { return loop && !scheduler_.in_task_runner(); }

void VirtualClock::ThrowIfEnding() const {
  if (scheduler_.current()->is_ending()) throw Terminated();
}

void VirtualClock::Stall() {
  const Duration stall = jitter_.StallAt({scheduler_.now()});
  if (stall > Duration::zero()) Advance(stall);
}

void VirtualClock::Advance(Duration work) {
  if (!scheduler_.Advance(work)) return;
  Ticker::Get().SetRequest(&loop->poll_requester);
  loop->meter.Resume();
}

}  // namespace base::simulated
