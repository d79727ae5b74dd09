#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.h"

namespace google::protobuf {
class MessageLite;
}

namespace base::real {

std::array<Fd, 2> MakeSocketPair();

// Protobuf messages on a blocking stream socket, each after its length. On a Unix socket, up to two
// file descriptors can go with a message.
class MessageSocket {
 public:
  explicit MessageSocket(Fd socket, uint32_t longest_message = 1 << 20)
      : socket_(std::move(socket)), longest_message_(longest_message) {}

  // Returns false if the peer has gone.
  bool Send(const google::protobuf::MessageLite& message, const std::vector<int>& fds = {}) const;

  // Returns the descriptors that came with the message, or nothing if the peer has gone or sent
  // nonsense. It reads no further than the message, so the socket can be handed on.
  std::optional<std::vector<Fd>> Receive(google::protobuf::MessageLite& message) const;

  Fd& socket() { return socket_; }

 private:
  bool ReceiveBytes(void* destination, size_t size, std::vector<Fd>& fds) const;

  Fd socket_;
  uint32_t longest_message_;
};

}  // namespace base::real
