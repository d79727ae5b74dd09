#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/time.h"
#include "proto/explore.pb.h"

namespace lab {

// One thing that the page can print.
struct Outcome {
  std::string output;
  int exit_status = 0;
  std::vector<std::string> complaints;
  // The smallest that gave it.
  uint64_t seed = 0;
  int count = 0;
  // A few of those runs.
  std::vector<proto::ExploredRun> samples;
};

// Looks for the different outputs of a page. It chooses seeds, is told what came of them, and runs
// nothing itself.
//
// Plain seeds cover what is often seen, such as each phase of the vsync. The rest are steered:
// where two tasks of a run came close, the same run is tried with a stall ahead of the first.
class Search {
 public:
  // `longest_stall` is jitter.stalls.
  explicit Search(base::Duration longest_stall) : longest_stall_(longest_stall) {}

  std::vector<uint64_t> NextSeeds(size_t count);
  void Add(proto::ExploredRun run);

  // The most common first.
  std::vector<const Outcome*> Outcomes() const;
  int runs() const { return runs_; }
  int steered_runs() const { return steered_runs_; }

 private:
  // An outcome's number, and two tasks in the order that they had in a run that gave it.
  using PairName = std::tuple<size_t, uint64_t, uint64_t>;
  struct Pair {
    int tries = 0;
    bool was_flipped = false;
  };
  struct Attempt {
    uint64_t seed;
    PairName pair;
  };

  size_t Count(const proto::ExploredRun& run);
  void CheckAttempt(uint64_t seed, const std::vector<uint64_t>& identities);
  void PlanFlip(const proto::ExploredRun& run, int first, int second, const PairName& name);

  base::Duration longest_stall_;
  uint64_t next_plain_seed_ = 0;
  int runs_ = 0;
  int steered_runs_ = 0;

  std::vector<Outcome> outcomes_;
  std::map<std::pair<std::string, int>, size_t> outcome_numbers_;

  std::map<PairName, Pair> pairs_;
  // The most promising first.
  std::multimap<int, Attempt> planned_;
  std::set<uint64_t> planned_seeds_;
  std::map<uint64_t, PairName> under_way_;
};

}  // namespace lab
