#include "renderer_proc/loop/inbox.h"

#include <algorithm>

#include "base/tape.h"
#include "proto/settings.pb.h"
#include "renderer_proc/loop/replay.h"

namespace loop {
namespace {

using base::Tape;
using Arrivals = std::vector<Inbox::Arrival>;

// What a tape knows a task by: a hash, and its source. Zero ends a batch of them. Until the loop
// numbers a task, its number is that of its Sender.
int64_t KeyOf(const Task& task, const Tape& own) {
  constexpr uint64_t kScrambler = 0x9E3779B97F4A7C15;
  const uint64_t sender = task.number == own.name() + 1 ? 0 : task.number;
  const uint32_t hash = std::hash<std::string>()(task.name) ^ (sender * kScrambler >> 32);
  return static_cast<int64_t>((hash | 1) * kTaskSourceCount + static_cast<size_t>(task.queue));
}

TaskSource SourceOf(int64_t key) {
  return static_cast<TaskSource>(static_cast<uint64_t>(key) % kTaskSourceCount);
}

// A message or a response can come just as its port is closed or its request is cancelled. Its task
// then does nothing, and in a replay it may not come at all.
bool MayBeWithdrawn(TaskSource source) {
  return source == TaskSource::kPostedMessage || source == TaskSource::kNetworking;
}

}  // namespace

void Inbox::Post(TaskSource source, std::string name, base::Closure steps) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return;
    const trace::Id trace_id = trace::Post(name);
    arrivals_.push_back(
        {{QueueOf(source), std::move(name), std::move(steps), Sender::Current(), trace_id},
         process_.clock().Now()});
    // The loop has been woken for the earlier ones, unless a replay has made it leave them.
    if (!empty_.exchange(false) && !process_.options().has_replay()) return;
    keep_alive_ = base::KeepAlive(process_.activity());
  }
  waiter_.Wake();
}

// In a replay these are the tasks that had come by now in the recorded run, and no others.
void Inbox::TakeAll(Arrivals& arrivals) {
  Tape* const tape = Tape::Current();
  std::optional<int64_t> key;
  const auto take_recorded = [&] {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(
        arrivals_, *key, [tape](const Arrival& arrival) { return KeyOf(arrival.task, *tape); });
    if (found == arrivals_.end()) return false;
    arrivals.push_back(std::move(*found));
    arrivals_.erase(found);
    return true;
  };
  while (tape && (key = tape->Play(Tape::Track::kArrivals)) && *key != 0) {
    if (!MayBeWithdrawn(SourceOf(*key))) {
      AwaitAsRecorded(process_.clock(), waiter_, take_recorded);
    } else if (!AwaitIfOnItsWay(process_.clock(), waiter_, take_recorded)) {
      arrivals.push_back({{QueueOf(SourceOf(*key)), "withdrawn task", [] {}, 0, trace::NewId()}});
    }
  }

  const std::lock_guard lock(mutex_);
  if (!key && arrivals.empty()) arrivals.swap(arrivals_);
  for (Arrival& arrival : arrivals) {
    if (tape) tape->Record(Tape::Track::kArrivals, KeyOf(arrival.task, *tape));
    arrival.task.number = 0;
  }
  if (tape) tape->Record(Tape::Track::kArrivals, 0);
  empty_ = arrivals_.empty();
  if (empty_) keep_alive_ = {};
}

void Inbox::Close() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  // Outside the lock, as a closure's destructor may post.
  Arrivals dropped;
  const Tape::Pause pause;
  TakeAll(dropped);
}

}  // namespace loop
