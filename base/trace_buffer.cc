#include "base/trace_buffer.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "proto/trace.pb.h"

namespace trace {
namespace {

constexpr size_t kChunkSize = size_t{64} << 10;
// Some are kept for marks, so that a trace whose work had to be cut still says so, and how it
// ended.
constexpr size_t kChunksPerChunkForMarks = 16;
// A longer name or detail is cut, so that a record always fits a chunk.
constexpr size_t kMaxText = size_t{8} << 10;

using Length = uint16_t;

// Takes the place of the first chunk.
struct Header {
  std::atomic<uint32_t> chunks_taken;
  std::atomic<uint32_t> writers;
};

Header& HeaderOf(std::span<std::byte> memory) { return *reinterpret_cast<Header*>(memory.data()); }

std::span<const std::byte> UsedPart(std::span<const std::byte> memory) {
  if (memory.size() < kChunkSize) return {};
  const size_t chunks = reinterpret_cast<const Header*>(memory.data())->chunks_taken;
  return memory.first(std::min(chunks + 1, memory.size() / kChunkSize) * kChunkSize);
}

thread_local Writer* current_writer = nullptr;

}  // namespace

// Messages, each after its Length. A writer's first is a ThreadRecords, the rest are Records.
struct Writer::Chunk {
  uint32_t writer;
  std::atomic<uint32_t> used;  // Grows only by whole messages.
  std::array<std::byte, kChunkSize - 2 * sizeof(uint32_t)> bytes;
};

Writer::Writer(std::span<std::byte> memory, uint32_t id_space, const base::Clock& clock,
               const ThreadIdentity& thread, bool record_work)
    : memory_(memory),
      clock_(clock),
      record_work_(record_work),
      number_(++HeaderOf(memory).writers),
      // Ids stay below 2^53, so that JSON readers keep them exact.
      last_id_(Id{id_space} << 42 | Id{number_} << 28) {
  proto::ThreadRecords identity;
  identity.set_process_name(thread.process_name);
  identity.set_thread_name(thread.thread_name);
  identity.set_pid(thread.pid);
  identity.set_tid(thread.tid);
  full_ = !Append(identity);
}

Writer* Writer::Install(Writer* writer) { return std::exchange(current_writer, writer); }

Writer* Writer::Current() { return current_writer; }

void Writer::Write(proto::Record& record) {
  if (full_) return;
  record.set_time(base::ToWire(clock_.Now()));
  if (record.name().size() > kMaxText) record.mutable_name()->resize(kMaxText);
  if (record.detail().size() > kMaxText) record.mutable_detail()->resize(kMaxText);
  const Chunk* chunk_before = chunk_;
  full_ = !Append(record);

  const size_t chunks = memory_.size() / kChunkSize;
  const size_t chunks_for_work = chunks - chunks / kChunksPerChunkForMarks;
  if (chunk_ != chunk_before && record_work_ && HeaderOf(memory_).chunks_taken >= chunks_for_work) {
    record_work_ = false;
    Mark(MarkKind::kTraceFull);
  }
}

template <typename Message>
bool Writer::Append(const Message& message) {
  const auto length = static_cast<Length>(message.ByteSizeLong());
  const size_t size = sizeof length + length;
  if ((!chunk_ || used_ + size > chunk_->bytes.size()) && !TakeChunk()) return false;
  std::byte* place = &chunk_->bytes[used_];
  std::memcpy(place, &length, sizeof length);
  message.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(place + sizeof length));
  used_ += size;
  chunk_->used.store(used_, std::memory_order_release);
  return true;
}

bool Writer::TakeChunk() {
  const size_t index = ++HeaderOf(memory_).chunks_taken;
  if (index >= memory_.size() / kChunkSize) return false;
  chunk_ = reinterpret_cast<Chunk*>(&memory_[index * kChunkSize]);
  chunk_->writer = number_;
  used_ = 0;
  return true;
}

void Follower::CatchUp(std::span<const std::byte> memory, const Copy& copy) {
  memory = UsedPart(memory);
  const size_t chunks = memory.size() / kChunkSize;
  if (chunks != copied_.size()) copy(0, memory.first(sizeof(Header)));
  copied_.resize(chunks);
  for (size_t i = 1; i < chunks; ++i) {
    const size_t offset = i * kChunkSize;
    const auto& chunk = *reinterpret_cast<const Writer::Chunk*>(&memory[offset]);
    const uint32_t used = std::min<uint32_t>(chunk.used, chunk.bytes.size());
    if (used <= copied_[i]) continue;
    const std::array head = {chunk.writer, used};
    copy(offset + sizeof head + copied_[i], std::span(chunk.bytes).first(used).subspan(copied_[i]));
    copy(offset, std::as_bytes(std::span(head)));
    copied_[i] = used;
  }
}

void ReadBuffer(std::span<const std::byte> memory, proto::Trace& trace) {
  memory = UsedPart(memory);
  std::map<uint32_t, proto::ThreadRecords*> threads;
  for (size_t offset = kChunkSize; offset < memory.size(); offset += kChunkSize) {
    const auto& chunk = *reinterpret_cast<const Writer::Chunk*>(&memory[offset]);
    std::span bytes(chunk.bytes.data(), std::min<size_t>(chunk.used, chunk.bytes.size()));
    proto::ThreadRecords*& thread = threads[chunk.writer];
    while (bytes.size() >= sizeof(Length)) {
      Length length = 0;
      std::memcpy(&length, bytes.data(), sizeof length);
      bytes = bytes.subspan(sizeof length);
      if (length > bytes.size()) break;
      if (!thread) {
        thread = trace.add_threads();
        if (!thread->ParseFromArray(bytes.data(), length)) thread->Clear();
      } else if (!thread->add_records()->ParseFromArray(bytes.data(), length)) {
        thread->mutable_records()->RemoveLast();
      }
      bytes = bytes.subspan(length);
    }
  }
}

}  // namespace trace
