#include "lab/race.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "lab/observation.h"

namespace lab {
namespace {

using Lines = std::vector<std::string_view>;
using Tasks = std::array<Race::Task, 2>;

// How far apart two tasks may be for their order to be looked at.
constexpr int kReach = 50;

// One run's tasks, by their identities.
class Order {
 public:
  explicit Order(const proto::ExploredRun& run) : identities_(IdentifyTasks(run)) {
    for (const uint64_t identity : identities_) positions_.emplace(identity, positions_.size());
  }

  uint64_t at(int position) const { return identities_[position]; }
  // A task that never ran comes last.
  bool RanBefore(uint64_t a, uint64_t b) const { return PositionOf(a) < PositionOf(b); }

 private:
  size_t PositionOf(uint64_t identity) const {
    const auto found = positions_.find(identity);
    return found == positions_.end() ? positions_.size() : found->second;
  }

  std::vector<uint64_t> identities_;
  absl::flat_hash_map<uint64_t, size_t> positions_;
};

struct Printer {
  int position;
  Race::Task task;
};

std::optional<Printer> FindPrinter(const proto::ExploredRun& run, size_t line) {
  const Lines lines = LinesOf(run.output());
  if (line >= lines.size()) return std::nullopt;
  auto earlier = std::ranges::count(std::span(lines).first(line), lines[line]);
  for (int i = 0; i < run.tasks_size(); ++i) {
    for (const proto::ExploredRun::Task::Line& printed : run.tasks(i).printed()) {
      if (printed.text() == lines[line] && earlier-- == 0) {
        return Printer{i, {run.tasks(i).name(), printed.place()}};
      }
    }
  }
  return std::nullopt;
}

// For tasks that print nothing themselves: the last two up to `end` that ran in one order in every
// sample of `ours`, and in the other in every sample of `theirs`.
std::optional<Tasks> FindSilentRace(const Outcome& ours, const Outcome& theirs, int end) {
  const std::vector<Order> our_orders(ours.samples.begin(), ours.samples.end());
  const std::vector<Order> their_orders(theirs.samples.begin(), theirs.samples.end());
  const auto always_before = [](const std::vector<Order>& orders, uint64_t a, uint64_t b) {
    return std::ranges::all_of(orders, [&](const Order& order) { return order.RanBefore(a, b); });
  };
  const proto::ExploredRun& run = ours.samples.front();
  std::optional<Tasks> without_script;
  for (int first = end; first >= 0; --first) {
    for (int second = first + 1; second < std::min(first + kReach, run.tasks_size()); ++second) {
      const uint64_t a = our_orders.front().at(first);
      const uint64_t b = our_orders.front().at(second);
      if (!always_before(our_orders, a, b) || !always_before(their_orders, b, a)) continue;
      Tasks tasks = {{{run.tasks(first).name(), run.tasks(first).place()},
                      {run.tasks(second).name(), run.tasks(second).place()}}};
      if (!tasks[0].place.empty() && !tasks[1].place.empty()) return tasks;
      if (!without_script) without_script = tasks;
    }
  }
  return without_script;
}

std::optional<Tasks> FindTasks(const Outcome& ours, const Outcome& theirs, size_t line) {
  if (ours.samples.empty() || theirs.samples.empty()) return std::nullopt;
  const proto::ExploredRun& our_run = ours.samples.front();
  const proto::ExploredRun& their_run = theirs.samples.front();
  const std::optional<Printer> our = FindPrinter(our_run, line);
  const std::optional<Printer> their = FindPrinter(their_run, line);
  if (our && their) {
    const Order our_order(our_run);
    const Order their_order(their_run);
    const uint64_t a = our_order.at(our->position);
    const uint64_t b = their_order.at(their->position);
    if (our_order.RanBefore(a, b) && their_order.RanBefore(b, a)) {
      return Tasks{our->task, their->task};
    }
  }
  // With one run of each, any two tasks that happened to change places would get the blame.
  if (ours.samples.size() == 1 && theirs.samples.size() == 1) return std::nullopt;
  return FindSilentRace(ours, theirs, our ? our->position : our_run.tasks_size() - 1);
}

}  // namespace

Race FindRace(const Outcome& outcome, std::span<const Outcome* const> others) {
  const Lines lines = LinesOf(outcome.output);
  Race race;
  for (size_t i = 0; i < others.size(); ++i) {
    const Lines other_lines = LinesOf(others[i]->output);
    const size_t line = std::ranges::mismatch(lines, other_lines).in1 - lines.begin();
    if (line > race.line) race = {.against = i, .line = line};
  }
  race.tasks = FindTasks(outcome, *others[race.against], race.line);
  return race;
}

}  // namespace lab
