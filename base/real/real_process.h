#pragma once

#include <span>

#include "base/process.h"
#include "base/real/real_clock.h"
#include "proto/settings.pb.h"

namespace base::real {

// This process of the operating system. It lives until the process exits, since its threads do.
class RealProcess : public Process {
 public:
  // Threads write no trace if `trace_memory` is empty.
  RealProcess(std::string name, ProcessId id, proto::RunOptions options,
              std::span<std::byte> trace_memory);

  Clock& clock() override { return clock_; }
  const proto::RunOptions& options() const override { return options_; }
  TaskRunner& StartTaskRunner(const std::string& thread_name) override;
  Waiter& StartLoopThread(const std::string& thread_name,
                          absl::AnyInvocable<void(Waiter&)> body) override;

 private:
  void StartThread(const std::string& thread_name, Closure body);

  std::string name_;
  ProcessId id_;
  proto::RunOptions options_;
  RealClock clock_{options_.settings(), name_};
  std::span<std::byte> trace_memory_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<TaskRunner>> runners_;
  std::vector<std::unique_ptr<Waiter>> waiters_;
};

}  // namespace base::real
