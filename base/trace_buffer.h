#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/clock.h"
#include "base/trace.h"

namespace proto {
class Record;
class Trace;
}  // namespace proto

namespace trace {

// The memory that one process writes its records to. Its launcher shares that memory, so the
// records outlive a writer that is killed. Pages are only paid for once written.
//
// It holds a header, then chunks. Each thread fills chunks of its own, and so takes no lock.
constexpr size_t kBufferSize = size_t{256} << 20;

struct ThreadIdentity {
  std::string process_name;
  std::string thread_name;
  int pid = 0;
  int tid = 0;
};

// Writes one thread's records.
class Writer {
 public:
  // `memory` starts as zeros. `id_space` sets apart the ids of writers that use different memory.
  Writer(std::span<std::byte> memory, uint32_t id_space, const base::Clock& clock,
         const ThreadIdentity& thread, bool record_work);

  // Makes `writer` the one that base/trace.h uses on this thread, and returns the one before.
  static Writer* Install(Writer* writer);
  static Writer* Current();

  bool record_work() const { return record_work_; }
  void StartRecordingWork() { record_work_ = true; }
  Id NewId() { return ++last_id_; }

  // Stamps the record with the time and appends it.
  void Write(proto::Record& record);

 private:
  struct Chunk;
  bool TakeChunk();
  template <typename Message>
  bool Append(const Message& message);

  std::span<std::byte> memory_;
  const base::Clock& clock_;
  bool record_work_;
  bool full_ = false;
  uint32_t number_;
  Id last_id_;
  Chunk* chunk_ = nullptr;
  size_t used_ = 0;

  friend class Follower;
  friend void ReadBuffer(std::span<const std::byte> memory, proto::Trace& trace);
};

// Keeps a copy of a buffer up to date, for a reader that cannot share the memory.
class Follower {
 public:
  using Copy = std::function<void(size_t offset, std::span<const std::byte> bytes)>;

  // Calls `copy` for what has changed since the last time. The copy can be read after any call.
  void CatchUp(std::span<const std::byte> memory, const Copy& copy);

 private:
  std::vector<uint32_t> copied_;  // Of each chunk's bytes.
};

// Adds the threads recorded in `memory` to `trace`. The writer is not trusted: whatever cannot be
// read is left out.
void ReadBuffer(std::span<const std::byte> memory, proto::Trace& trace);

}  // namespace trace
