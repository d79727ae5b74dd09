#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <span>

#include "base/trace_buffer.h"

namespace base::real {

// What a task manager shows of a process.
struct Usage {
  Duration processor_time;
  // What it holds alone, in bytes: not its code, nor fonts, nor memory that it shares.
  uint64_t private_memory;
};
// Nothing if there is no such process.
std::optional<Usage> ReadUsage(int pid);

// Reads the usage of one process again and again.
//
// A process can take memory only while it runs. So the readings go by its processor clock, and an
// idle process wakes nobody.
class UsageWatch {
 public:
  // Called with each reading, on any thread. It must not use a UsageWatch.
  using MemoryHandler = std::function<void(uint64_t bytes)>;

  // The readings go into `trace_memory` as RESOURCE_USE marks, unless that is empty.
  UsageWatch(const char* process_name, int pid, std::span<std::byte> trace_memory,
             MemoryHandler on_memory = {});
  UsageWatch(const UsageWatch&) = delete;
  UsageWatch& operator=(const UsageWatch&) = delete;
  ~UsageWatch() { Finish(); }

  // Takes a last reading, the first time it is called. The process must not yet have been reaped.
  void Finish();

 private:
  static pid_t StartReadingThread();
  void Read();

  int pid_;
  timer_t timer_ = {};
  std::optional<trace::Writer> writer_;
  MemoryHandler on_memory_;
};

}  // namespace base::real
