#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "base/launcher.h"
#include "base/process.h"
#include "proto/browser.pb.h"
#include "proto/explore.pb.h"

namespace cli {

// The command's side of `explore`: a simulation process for each core, and the seeds handed out to
// them. One that dies or hangs is replaced. Use it on a thread that lives as long as the command.
class Explorers {
 public:
  Explorers(base::Process& process, base::Launcher& launcher, const proto::RunPlan& plan,
            size_t count);

  // The runs of those seeds, in their order. Some are missing if `should_stop`, which is asked
  // several times a second, says so.
  std::vector<proto::ExploredRun> Run(const std::vector<uint64_t>& seeds,
                                      const std::function<bool()>& should_stop);

 private:
  struct Child {
    std::unique_ptr<base::Channel> channel;
    std::deque<uint64_t> seeds;
    // A run that is under way in it cannot be spoilt by an earlier one.
    bool is_fresh = true;
  };

  void Launch();
  void HandOutSeeds();
  void Handle(base::ProcessId id, const std::string& bytes);
  void Lose(base::ProcessId id, const std::string& complaint);
  // Has the thread that is in Run do it.
  void Post(base::Closure work);

  base::Launcher& launcher_;
  std::string start_message_;
  size_t count_;
  std::map<base::ProcessId, Child> children_;
  std::deque<uint64_t> unsent_;
  std::map<uint64_t, proto::ExploredRun> results_;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::vector<base::Closure> work_;
};

}  // namespace cli
