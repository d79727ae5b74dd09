#include "renderer_proc/loop/replay.h"

#include <atomic>

#include "base/tape.h"

namespace loop {
namespace {

// The other threads of a replay keep to the recorded times within a frame or so.
constexpr std::chrono::seconds kPatience(2);

thread_local constinit std::optional<uint64_t> named_sender;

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

bool AwaitAsRecorded(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened) {
  base::Tape& tape = *base::Tape::Current();
  const base::Tape::Pause pause;
  for (const base::TimePoint deadline = clock.Now() + kPatience; !has_happened();) {
    if (clock.Now() >= deadline) {
      tape.StopPlaying();
      return false;
    }
    waiter.Wait(deadline);
  }
  return true;
}

}  // namespace loop
