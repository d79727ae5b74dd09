#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "base/exit_status.h"
#include "base/launcher.h"
#include "base/process.h"
#include "proto/browser.pb.h"
#include "proto/settings.pb.h"

namespace browser {

class Peer;

// What the parts of the browser process share, and what they may ask of the run. It belongs to the
// `ui` thread.
class Context {
 public:
  Context(base::Process& browser, base::Launcher& child_launcher, proto::RunPlan run_plan)
      : process(browser),
        launcher(child_launcher),
        plan(std::move(run_plan)),
        ui(browser.StartTaskRunner("ui")) {}
  virtual ~Context() = default;

  base::TimePoint Now() const { return process.clock().Now(); }
  const proto::Settings& settings() const { return process.options().settings(); }
  base::Duration latency() const { return base::Duration(settings().ipc().latency()); }

  // False once the run has begun to end. Nothing is launched after that.
  virtual bool is_running() const = 0;
  // Tells the user now. The run goes on.
  virtual void Notify(const std::string& text) = 0;
  // Ends the run. `reason` completes "The run ended: ".
  virtual void Fail(base::ExitStatus status, std::string_view reason,
                    const std::string& complaint) = 0;
  // A tab has lost its page. The run goes on if anything is left to go on with.
  virtual void DidLoseTab(base::ExitStatus status, std::string_view reason,
                          const std::string& complaint) = 0;
  // A process has come, gone or reported, or a tab has changed.
  virtual void DidChange() = 0;

  base::Process& process;
  base::Launcher& launcher;
  const proto::RunPlan plan;
  base::TaskRunner& ui;
  // Each Peer enters itself.
  std::map<base::ProcessId, Peer*> peers;
};

// Tells a role that keeps crashing from one that crashes now and then.
class CrashCount {
 public:
  static constexpr std::chrono::seconds kPeriod{10};

  // Counts a crash, and returns whether it was one too many.
  bool Add(const Context& context) {
    times_.push_back(context.Now());
    while (times_.front() < times_.back() - kPeriod) times_.pop_front();
    return std::ssize(times_) >= context.settings().process().crash_limit();
  }

 private:
  std::deque<base::TimePoint> times_;
};

}  // namespace browser
