#include "lab/search.h"

#include <algorithm>
#include <cmath>

#include "base/simulated/seed.h"
#include "lab/observation.h"

namespace lab {
namespace {

using base::simulated::Seed;
using Task = proto::ExploredRun::Task;

// How many tasks ahead one may be moved.
constexpr int kReach = 6;
// What holds up a task is among the last few places before it, or the last few requests.
constexpr size_t kPlacesBack = 6;
// How many runs a pair is steered from before it is taken to be in a fixed order.
constexpr int kMostTries = 3;
// A stall is this much longer than the gap that it is to close.
constexpr std::chrono::microseconds kMargin(100);

// These bound the memory that a page with no end of outputs or of tasks takes.
constexpr size_t kMostPlanned = 20'000;
constexpr size_t kSamples = 6;
constexpr size_t kOutcomesWithSamples = 100;

bool Descends(const proto::ExploredRun& run, int task, int ancestor) {
  while (task > ancestor && run.tasks(task).has_parent()) {
    task = static_cast<int>(run.tasks(task).parent());
  }
  return task == ancestor;
}

bool CouldChangePlaces(const proto::ExploredRun& run, int first, int second) {
  const Task& a = run.tasks(first);
  const Task& b = run.tasks(second);
  if (a.thread() != b.thread()) {
    // Two threads have only the console in common.
    if (a.printed().empty() || b.printed().empty()) return false;
  } else if (a.was_queued_at_once() && b.was_queued_at_once()) {
    return false;
  }
  return !(a.place().empty() && b.place().empty()) && !Descends(run, second, first);
}

// The nearest first.
std::vector<uint64_t> PlacesBefore(const proto::ExploredRun& run, int64_t time) {
  // A task runner gets ahead of the others, so the times are only nearly in order. That will do.
  const auto end = static_cast<uint64_t>(std::ranges::upper_bound(run.place_times(), time) -
                                         run.place_times().begin());
  auto request = std::ranges::lower_bound(run.request_places(), end);
  std::vector<uint64_t> places;
  for (size_t back = 1; back <= kPlacesBack; ++back) {
    if (back <= end) places.push_back(end - back);
    if (request != run.request_places().begin()) places.push_back(*--request);
  }
  return places;
}

}  // namespace

std::vector<uint64_t> Search::NextSeeds(size_t count) {
  std::vector<uint64_t> seeds;
  while (seeds.size() < count * 2 / 3 && !planned_.empty()) {
    const Attempt attempt = planned_.extract(planned_.begin()).mapped();
    if (pairs_[attempt.pair].was_flipped) continue;
    under_way_[attempt.seed] = attempt.pair;
    seeds.push_back(attempt.seed);
  }
  while (seeds.size() < count) seeds.push_back(next_plain_seed_++);
  return seeds;
}

void Search::Add(proto::ExploredRun run) {
  const size_t outcome = Count(run);
  const std::vector<uint64_t> identities = IdentifyTasks(run);
  CheckAttempt(run.seed(), identities);
  for (int first = 0; first < run.tasks_size() && planned_.size() < kMostPlanned; ++first) {
    for (int second = first + 1; second <= first + kReach && second < run.tasks_size(); ++second) {
      if (!CouldChangePlaces(run, first, second)) continue;
      PlanFlip(run, first, second, {outcome, identities[first], identities[second]});
    }
  }
  std::vector<proto::ExploredRun>& samples = outcomes_[outcome].samples;
  if (outcome < kOutcomesWithSamples && samples.size() < kSamples)
    samples.push_back(std::move(run));
}

// Returns the number of the run's outcome.
size_t Search::Count(const proto::ExploredRun& run) {
  ++runs_;
  const auto [entry, is_new] =
      outcome_numbers_.try_emplace({run.output(), run.exit_status()}, outcomes_.size());
  if (is_new) {
    outcomes_.push_back({.output = run.output(),
                         .exit_status = run.exit_status(),
                         .complaints = {run.complaints().begin(), run.complaints().end()},
                         .seed = run.seed()});
  }
  Outcome& outcome = outcomes_[entry->second];
  outcome.seed = std::min(outcome.seed, run.seed());
  ++outcome.count;
  return entry->second;
}

void Search::CheckAttempt(uint64_t seed, const std::vector<uint64_t>& identities) {
  const auto attempt = under_way_.extract(seed);
  if (!attempt) return;
  ++steered_runs_;
  const auto& [outcome, first, second] = attempt.mapped();
  if (std::ranges::find(identities, second) < std::ranges::find(identities, first)) {
    pairs_[attempt.mapped()].was_flipped = true;
  }
}

void Search::PlanFlip(const proto::ExploredRun& run, int first, int second, const PairName& name) {
  const Task& a = run.tasks(first);
  const Task& b = run.tasks(second);
  const base::Duration gap(std::max<int64_t>(b.ready() - a.ready(), 0));
  const Seed seed(run.seed());
  if (gap >= longest_stall_ || !seed.WithStall(0, 1)) return;
  Pair& pair = pairs_[name];
  if (pair.was_flipped || pair.tries == kMostTries) return;

  const double share = std::min(1.0, 1.0 * (gap + kMargin) / longest_stall_);
  const auto least = static_cast<uint64_t>(std::ceil(share * Seed::kShares));
  // Tasks that print come first, then the nearer places, and the least stall before the longest.
  const int silent = (a.printed().empty() ? 1 : 0) + (b.printed().empty() ? 1 : 0);
  int rank = static_cast<int>(kPlacesBack) * (2 * silent + pair.tries++);
  for (const uint64_t shares : {least, Seed::kShares}) {
    for (const uint64_t place : PlacesBefore(run, a.start())) {
      const uint64_t steered = seed.WithStall(place, shares)->number();
      if (planned_seeds_.insert(steered).second) planned_.emplace(rank, Attempt{steered, name});
      ++rank;
    }
  }
}

std::vector<const Outcome*> Search::Outcomes() const {
  std::vector<const Outcome*> sorted;
  for (const Outcome& outcome : outcomes_) sorted.push_back(&outcome);
  std::ranges::stable_sort(sorted, std::greater(), &Outcome::count);
  return sorted;
}

}  // namespace lab
