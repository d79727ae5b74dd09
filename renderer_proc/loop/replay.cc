#include "renderer_proc/loop/replay.h"

#include <algorithm>
#include <atomic>

#include "base/tape.h"

namespace loop {
namespace {

// The other threads of a replay keep to the recorded times: frames within a vsync or two, and
// messages and responses much more closely.
constexpr std::chrono::seconds kPatience(2);
constexpr std::chrono::milliseconds kLongestLag(30);
constexpr std::chrono::milliseconds kLeastWait(1);

thread_local constinit std::optional<uint64_t> named_sender;

bool WaitUntil(base::TimePoint deadline, const base::Clock& clock, base::Waiter& waiter,
               absl::FunctionRef<bool()> has_happened) {
  while (!has_happened()) {
    if (clock.Now() >= deadline) return false;
    waiter.Wait(deadline);
  }
  return true;
}

}  // namespace

uint64_t Sender::Current() {
  return named_sender.value_or(base::Tape::Current() ? base::Tape::Current()->name() + 1 : 0);
}

uint64_t Sender::New() {
  // Beyond the names of tapes.
  static std::atomic<int64_t> last = int64_t{1} << 62;
  return base::Recall(++last);
}

Sender::Sender(uint64_t sender) { named_sender = sender; }
Sender::~Sender() { named_sender.reset(); }

bool SleepAsRecorded(const base::Clock& clock, base::Waiter& waiter) {
  const base::Tape* tape = base::Tape::Current();
  const std::optional<int64_t> next = tape ? tape->Peek(base::Tape::Track::kClock) : std::nullopt;
  if (!next) return false;
  const base::Tape::Pause pause;
  while (clock.Now() < base::FromWire(*next)) waiter.Wait(base::FromWire(*next));
  return true;
}

void AwaitAsRecorded(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened) {
  base::Tape& tape = *base::Tape::Current();
  const base::Tape::Pause pause;
  if (!WaitUntil(clock.Now() + kPatience, clock, waiter, has_happened)) tape.StopPlaying();
}

bool AwaitIfOnItsWay(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened) {
  const int64_t next_reading = base::Tape::Current()->Peek(base::Tape::Track::kClock).value_or(0);
  const base::Tape::Pause pause;
  const base::TimePoint deadline =
      std::max(base::FromWire(next_reading) + kLongestLag, clock.Now() + kLeastWait);
  return WaitUntil(deadline, clock, waiter, has_happened);
}

}  // namespace loop
