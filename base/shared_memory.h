#pragma once

#include <cstddef>
#include <span>

#include "base/fd.h"

namespace base {

// Memory that every process holding the descriptor can see. Pages are paid for once written.
class SharedMemory {
 public:
  SharedMemory() = default;
  // New memory, full of zeros. Nobody can shrink it from under the others.
  explicit SharedMemory(size_t size);
  // Memory that another process made.
  explicit SharedMemory(Fd fd);
  // Zeros for this process alone, with no descriptor. A sandboxed process can make these.
  static SharedMemory Unshared(size_t size);
  SharedMemory(SharedMemory&& other) noexcept;
  SharedMemory& operator=(SharedMemory other) noexcept;
  ~SharedMemory();

  const Fd& fd() const { return fd_; }
  // The memory stays when the descriptor is closed.
  Fd TakeDescriptor() { return std::move(fd_); }
  std::span<std::byte> bytes() const { return bytes_; }

 private:
  void Map(size_t size, int flags);

  Fd fd_;
  std::span<std::byte> bytes_;
};

}  // namespace base
