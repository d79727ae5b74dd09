#include "cli/explore_command.h"

#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "base/exit_status.h"
#include "base/real/real_launcher.h"
#include "base/real/real_process.h"
#include "base/units.h"
#include "cli/explorers.h"
#include "cli/plan.h"
#include "lab/explore_report.h"
#include "re2/re2.h"

namespace cli {
namespace {

using Clock = std::chrono::steady_clock;

// The search learns from one round what to try in the next. The size does not depend on the number
// of cores, and so neither do the findings.
constexpr int kRunsInRound = 96;
constexpr int kRunsInFirstRound = 24;

volatile std::sig_atomic_t is_interrupted = 0;

size_t CountCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string QuoteForShell(const std::string& word) {
  if (RE2::FullMatch(word, R"([\w./:=@%+,-]+)")) return word;
  std::string quoted = word;
  RE2::GlobalReplace(&quoted, "'", R"('\\'')");
  return "'" + quoted + "'";
}

std::string CommandThatRepeats(const RunArguments& run) {
  std::string command = "browsersim run " + QuoteForShell(run.page);
  const auto add = [&command](const char* option, const std::optional<std::string>& value) {
    if (value) base::StrAppend(command, option, QuoteForShell(*value));
  };
  for (const std::string& page : run.other_pages) add(" ", page);
  if (run.node_loop()) command += " --loop node";
  add(" --actions ", run.actions);
  add(" --root ", run.root);
  add(" --routes ", run.routes);
  add(" --for ", run.time_limit);
  for (const std::string& setting : run.settings) add(" --set ", setting);
  return command + " --explain --clock virtual --seed";
}

void ShowProgress(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\033[K" << text << std::flush;
}

// Returns whether it made all the runs that were asked for.
bool SearchWith(Explorers& explorers, const ExploreArguments& arguments, Clock::time_point deadline,
                lab::Search& search) {
  const int runs = arguments.runs;
  const bool is_node = arguments.run.node_loop();  // Its script may exit with any status.
  const auto should_stop = [&] { return is_interrupted != 0 || Clock::now() > deadline; };
  // The first run has all the time it needs, and tells of whatever the user got wrong.
  for (proto::ExploredRun& run :
       explorers.Run(search.NextSeeds(1), [] { return is_interrupted != 0; })) {
    const bool is_bad_input = run.exit_status() == static_cast<int>(base::ExitStatus::kBadInput);
    if (is_bad_input && !is_node && !run.complaints().empty()) {
      throw BadInput(*run.complaints().rbegin());
    }
    search.Add(std::move(run));
  }
  for (int round = kRunsInFirstRound; search.runs() < runs && !should_stop();
       round = kRunsInRound) {
    ShowProgress(lab::DescribeProgress(search) + "...");
    const std::vector<uint64_t> seeds = search.NextSeeds(std::min(round, runs - search.runs()));
    for (proto::ExploredRun& run : explorers.Run(seeds, should_stop)) search.Add(std::move(run));
  }
  ShowProgress("");
  return search.runs() == runs;
}

}  // namespace

void Explore(const ExploreArguments& arguments) {
  const std::optional<base::Duration> time_limit = base::ParseDuration(arguments.time_limit);
  if (!time_limit) {
    throw BadInput("--time-limit takes a duration such as 30s, not \"", arguments.time_limit, "\"");
  }
  if (arguments.runs < 1) throw BadInput("--runs takes a whole number from 1");
  if (arguments.jobs < 0) throw BadInput("--jobs takes a whole number from 1");
  RunArguments run = arguments.run;
  run.clock = "virtual";
  if (run.page.empty()) throw BadInput("explore needs a page, as in: browsersim explore puzzle.js");
  if (run.page.find("://") != std::string::npos) {
    throw BadInput("explore needs a local page, as no seed can repeat what a real server does");
  }
  proto::RunOptions options = MakeOptions(run);
  options.set_record_work(true);
  // A real server is not to get each request a thousand times.
  options.mutable_settings()->mutable_network()->set_real_servers(false);
  const proto::RunPlan plan = MakePlan(run);
  lab::Search search(base::Duration(options.settings().jitter().stalls()));

  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });
  // These live until the command exits, as their threads do.
  auto& process = *new base::real::RealProcess("browser", base::kBrowserProcess, options, {});
  auto& launcher = *MakeLocalLauncher(process).release();
  auto& explorers =
      *new Explorers(process, launcher, plan, arguments.jobs > 0 ? arguments.jobs : CountCores());
  if (!SearchWith(explorers, arguments, Clock::now() + *time_limit, search)) {
    std::cerr << "browsersim: stopped after " << search.runs() << " of " << arguments.runs
              << " runs, by " << (is_interrupted != 0 ? "Ctrl-C" : "--time-limit") << '\n';
  }

  if (arguments.json) {
    WriteOutcomesAsJson(search, std::cout);
  } else {
    WriteOutcomes(search, CommandThatRepeats(run), analysis::Terminal::Of(STDOUT_FILENO),
                  std::cout);
  }
  if (!std::cout.flush()) throw BadInput("cannot write to standard output");
  const bool fails = arguments.expect_one && search.Outcomes().size() != 1;
  if (fails) std::cerr << "browsersim: --expect-one: " << lab::DescribeProgress(search) << '\n';
  base::Exit(fails ? base::ExitStatus::kPageError : base::ExitStatus::kOk);
}

}  // namespace cli
