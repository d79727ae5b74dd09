#include "lab/explore_report.h"

#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/text.h"
#include "base/strings.h"
#include "lab/observation.h"
#include "lab/race.h"

namespace lab {
namespace {

using analysis::Count;
using analysis::Ink;
using analysis::Printable;
using base::StrCat;
using Json = nlohmann::ordered_json;
using Outcomes = std::span<const Outcome* const>;

constexpr size_t kMostShown = 12;
// Of a longer output, only this many lines are shown, from a little before where it parts.
constexpr size_t kMostLines = 24;
constexpr size_t kLinesBefore = 4;

// Each is compared with those that are more common.
std::optional<Race> RaceOf(Outcomes outcomes, size_t index) {
  if (index == 0) return std::nullopt;
  return FindRace(*outcomes[index], outcomes.first(std::min(index, kMostShown)));
}

void WriteLines(const Outcome& outcome, const std::optional<Race>& race,
                const analysis::Terminal& terminal, std::ostream& out) {
  const std::vector<std::string_view> lines = LinesOf(outcome.output);
  const bool is_long = lines.size() > kMostLines;
  const size_t first = is_long && race ? race->line - std::min(race->line, kLinesBefore) : 0;
  const size_t end = std::min(lines.size(), first + kMostLines);
  const auto leave_out = [&](size_t count) {
    if (count == 0) return;
    out << terminal.Paint(Ink::kFaint, StrCat("    ⋮ ", Count(static_cast<int64_t>(count), "line")))
        << '\n';
  };
  if (lines.empty()) out << terminal.Paint(Ink::kFaint, "    (nothing)") << '\n';
  leave_out(first);
  for (size_t i = first; i < end; ++i) {
    const bool parts_here = race && race->line == i;
    out << terminal.Paint(parts_here ? Ink::kYellow : Ink::kPlain,
                          StrCat(parts_here ? "  > " : "    ", Printable(lines[i])))
        << '\n';
  }
  leave_out(lines.size() - end);
}

std::string Describe(const Race::Task& task) {
  return Printable(task.place.empty() ? task.name : StrCat(task.name, " (", task.place, ")"));
}

void WriteRace(const Race& race, std::ostream& out) {
  out << "  It parts from output " << race.against + 1 << " at line " << race.line + 1;
  if (!race.tasks) {
    out << ", though no two tasks changed places.\n"
           "  The page may be printing a time or a random number.\n";
    return;
  }
  out << ", where two tasks race:\n"
      << "    first here:   " << Describe((*race.tasks)[0]) << '\n'
      << "    first there:  " << Describe((*race.tasks)[1]) << '\n';
}

Json ToJson(const Race& race) {
  Json tasks = Json::array();
  for (size_t i = 0; race.tasks && i < race.tasks->size(); ++i) {
    tasks.push_back({{"name", (*race.tasks)[i].name}, {"place", (*race.tasks)[i].place}});
  }
  return {{"against", race.against}, {"line", race.line}, {"tasks", tasks}};
}

}  // namespace

std::string DescribeProgress(const Search& search) {
  return StrCat(Count(std::ssize(search.Outcomes()), "output"), " in ",
                Count(search.runs(), "run"));
}

void WriteOutcomes(const Search& search, std::string_view command,
                   const analysis::Terminal& terminal, std::ostream& out) {
  const std::vector<const Outcome*> outcomes = search.Outcomes();
  const size_t shown = std::min(outcomes.size(), kMostShown);
  for (size_t i = 0; i < shown; ++i) {
    const Outcome& outcome = *outcomes[i];
    out << terminal.Paint(Ink::kBold, StrCat("Output ", i + 1)) << ": "
        << Count(outcome.count, "run") << ", such as --seed " << outcome.seed;
    if (outcome.exit_status != 0) out << ", with exit status " << outcome.exit_status;
    out << '\n';
    const std::optional<Race> race = RaceOf(outcomes, i);
    WriteLines(outcome, race, terminal, out);
    for (const std::string& complaint : outcome.complaints) {
      out << terminal.Paint(Ink::kYellow, "  " + Printable(complaint)) << '\n';
    }
    if (race) WriteRace(*race, out);
    out << '\n';
  }
  if (outcomes.size() > shown) {
    out << "And " << outcomes.size() - shown << " more, which --json lists.\n\n";
  }
  out << terminal.Paint(Ink::kBold, DescribeProgress(search)) << ", "
      << analysis::FormatNumber(search.steered_runs())
      << " of them steered. There may be others.\n";
  if (shown > 0) out << "To see why: " << command << ' ' << outcomes[shown - 1]->seed << '\n';
}

void WriteOutcomesAsJson(const Search& search, std::ostream& out) {
  const std::vector<const Outcome*> outcomes = search.Outcomes();
  Json list = Json::array();
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome& outcome = *outcomes[i];
    Json entry = {{"output", LinesOf(outcome.output)},
                  {"seed", outcome.seed},
                  {"count", outcome.count},
                  {"exit_status", outcome.exit_status},
                  {"complaints", outcome.complaints}};
    if (const std::optional<Race> race = RaceOf(outcomes, i)) entry["race"] = ToJson(*race);
    list.push_back(std::move(entry));
  }
  const Json report = {
      {"runs", search.runs()}, {"steered_runs", search.steered_runs()}, {"outcomes", list}};
  out << report.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace lab
