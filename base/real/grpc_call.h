#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/functional/any_invocable.h"
#include "base/fd.h"

struct grpc_call;
struct grpc_channel;
struct grpc_server;

namespace base::real {

// One end of a streaming gRPC call that has a connected socket to itself. It may have one read and
// one write under way. Callbacks come on the process's `ipc` thread.
//
// It uses gRPC's core API, in which the two ends of a stream
// are alike, and in which a server costs so little that each socket can have its own. So a peer
// cannot pose as the caller of another channel.
class GrpcCall {
 public:
  // `method` is a string literal such as "/proto.Renderer/Control".
  static std::unique_ptr<GrpcCall> Start(Fd socket, const char* method);
  // `accepted` is not called if the peer never calls `method`.
  static void Accept(Fd socket, const char* method,
                     absl::AnyInvocable<void(std::unique_ptr<GrpcCall>)> accepted);

  GrpcCall(const GrpcCall&) = delete;
  GrpcCall& operator=(const GrpcCall&) = delete;
  // Destroy it only when no read or write is under way.
  ~GrpcCall();

  // Gives the next message, or nothing at the end of the stream.
  void Read(absl::AnyInvocable<void(std::optional<std::string>)> done);

  using Done = absl::AnyInvocable<void(bool succeeded)>;
  // With `more_follows`, the bytes may wait to share a system call with the next message's.
  void Write(const std::string& message, bool more_follows, Done done);
  void WriteEnd(Done done);

 private:
  GrpcCall() = default;
  void ExchangeHeaders();

  grpc_call* call_ = nullptr;
  grpc_channel* channel_ = nullptr;  // At the client's end.
  grpc_server* server_ = nullptr;    // At the server's.
};

}  // namespace base::real
