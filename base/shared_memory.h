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
  SharedMemory(SharedMemory&& other) noexcept;
  SharedMemory& operator=(SharedMemory other) noexcept;
  ~SharedMemory();

  const Fd& fd() const { return fd_; }
  std::span<std::byte> bytes() const { return bytes_; }

 private:
  Fd fd_;
  std::span<std::byte> bytes_;
};

}  // namespace base
