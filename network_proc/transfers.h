#pragma once

#include <cstdint>

namespace proto {
class StartTransfer;
class TransferCommand;
class TransferEvent;
class TransferEvents;
}  // namespace proto

namespace network {

// Whatever has the sockets to real servers. proto/transfer.proto says what it can be asked.
class Transfers {
 public:
  using TransferId = uint64_t;

  virtual ~Transfers() = default;

  // Call it on one thread.
  virtual proto::TransferEvents Perform(proto::TransferCommand command) = 0;
  // Cuts short a poll that another thread is waiting in.
  virtual void Interrupt() = 0;
};

}  // namespace network
