#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "analysis/explain.h"
#include "analysis/summary.h"
#include "base/os_thread.h"
#include "base/real/real_launcher.h"
#include "base/real/real_process.h"
#include "base/real/usage_watch.h"
#include "base/shared_memory.h"
#include "base/trace_buffer.h"
#include "browser_proc/browser_role.h"
#include "cli/commands.h"
#include "cli/live_shell.h"
#include "cli/outputs.h"
#include "cli/plan.h"
#include "cli/replay.h"
#include "cli/simulation.h"
#include "cli/terminal_shell.h"
#include "cli/watch.h"
#include "proto/trace.pb.h"

namespace cli {
namespace {

// Programs such as `timeout` send one signal twice, and that is no impatient user.
constexpr std::chrono::seconds kRepeatedSignalPeriod(1);
// As a shell reports a command that a signal ended.
constexpr int kSignalStatusBase = 128;

// Turns the first Ctrl-C into an orderly end, and a later one into an immediate end.
class Interrupts {
 public:
  // Make it before any thread, as threads inherit the mask.
  Interrupts() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  }

  void SendTo(browser::Run& run) {
    base::StartOsThread("signals", [this, &run] {
      Await();
      run.Interrupt("it was interrupted");
      const auto patient_until = std::chrono::steady_clock::now() + kRepeatedSignalPeriod;
      for (;;) {
        const int signal = Await();
        if (std::chrono::steady_clock::now() > patient_until)
          std::_Exit(kSignalStatusBase + signal);
      }
    });
  }

 private:
  int Await() {
    int signal = 0;
    sigwait(&signals_, &signal);
    return signal;
  }

  sigset_t signals_ = {};
};

// With one of them closed, the next file that we open would receive the page's output.
void EnsureStandardStreams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

std::string ListProcesses(const base::real::RealLauncher& launcher) {
  return base::StrCat("Processes: browser ", getpid(), ", ", launcher.ListChildren(),
                      ". Ctrl-C ends the run.\n");
}

base::ExitStatus Report(const RunArguments& arguments, proto::RunOutcome outcome,
                        const analysis::Timeline& timeline, const proto::Extras& frames) {
  WriteOutputs(arguments, timeline, frames, outcome);
  const auto terminal = analysis::Terminal::Of(STDERR_FILENO);
  if (arguments.explain) Explain(timeline, terminal, std::cerr);
  for (const std::string& complaint : outcome.complaints()) {
    std::cerr << "browsersim: " << complaint << '\n';
  }
  const auto status = static_cast<base::ExitStatus>(outcome.exit_status());
  const bool bad_input = status == base::ExitStatus::kBadInput && !outcome.complaints().empty();
  if (!bad_input) WriteSummary(timeline, terminal, std::cerr);
  return status;
}

}  // namespace

void Run(RunArguments arguments) {
  EnsureStandardStreams();
  if (arguments.watch) ForkOnEachChange(arguments);
  std::optional<Replay> replay;
  if (arguments.replay) replay.emplace(arguments);
  proto::RunOptions options = replay ? replay->options() : MakeOptions(arguments);
  proto::RunPlan plan = replay ? replay->plan() : MakePlan(arguments);
  const std::optional<base::real::Daemons> daemons = FindDaemons(arguments);
  PrepareOutputs(arguments);

  Interrupts interrupts;
  std::optional<LiveShell> live;
  std::optional<TerminalShell> terminal;
  TerminalShell& shell = arguments.live ? live.emplace(arguments) : terminal.emplace(arguments);
  shell.OpenProfile(plan);
  if (replay) shell.ShowAtMost(replay->console_messages());
  // On the virtual clock this process only looks on, and is not in the trace.
  const base::SharedMemory trace_memory =
      arguments.virtual_clock() ? base::SharedMemory() : base::SharedMemory(trace::kBufferSize);
  base::real::RealProcess process("browser", base::kBrowserProcess, std::move(options),
                                  trace_memory.bytes());
  base::real::UsageWatch usage(
      "browser", getpid(),
      process.options().record_work() ? trace_memory.bytes() : std::span<std::byte>());
  const auto launcher =
      daemons ? MakeRemoteLauncher(process, *daemons) : MakeLocalLauncher(process);
  std::unique_ptr<browser::Run> run;
  if (arguments.virtual_clock()) {
    run = StartSimulation(process, *launcher, plan, shell);
    if (arguments.keep_open) std::cerr << ListProcesses(*launcher);
  } else {
    shell.AnnounceProcesses([&launcher] { return ListProcesses(*launcher); });
    auto real = browser::StartRole(process, *launcher, plan, shell);
    if (live) live->Attend(*real);
    run = std::move(real);
  }
  interrupts.SendTo(*run);

  proto::RunOutcome outcome = shell.AwaitOutcome();
  proto::Trace trace;
  usage.Finish();
  trace::ReadBuffer(trace_memory.bytes(), trace);
  launcher->EndChildren(trace);
  analysis::Timeline timeline = analysis::BuildTimeline(trace);
  if (process.options().record_chance()) {
    timeline.set_recording(MakeRecording(process.options(), plan, !arguments.virtual_clock(), trace,
                                         timeline, shell.messages_shown()));
  }
  if (replay) replay->Check(timeline, outcome);
  base::Exit(Report(arguments, std::move(outcome), timeline, shell.kept_frames()));
}

}  // namespace cli
