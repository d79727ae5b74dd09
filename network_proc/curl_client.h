#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <variant>

#include "network_proc/layer.h"

namespace network {

// Speaks HTTP to real servers, through libcurl's multi interface. All but Interrupt belongs to one
// thread.
//
// Loading libcurl and its TLS libraries takes longer than the rest of this process's start, and a
// local page has no use for them. So the first transfer loads them.
class CurlClient {
 public:
  using TransferId = uint64_t;
  using Event = std::variant<Head, Chunk, net::LoadEnd>;
  using Listener = std::function<void(TransferId, Event)>;

  explicit CurlClient(Listener listener);
  ~CurlClient();

  void Start(TransferId id, const net::Request& request);
  void Grant(TransferId id, size_t bytes);
  void Cancel(TransferId id);

  // Whether any transfer can go on. One that has run out of credit cannot.
  bool HasWork() const;
  // Waits until a socket is ready, for `timeout` at most, and then moves the transfers along.
  void Poll(std::chrono::milliseconds timeout);
  // Ends that wait. May be called from any thread.
  void Interrupt();

 private:
  class Transfer;
  bool Initialize();

  Listener listener_;
  std::atomic<void*> multi_ = nullptr;
  void* cookie_jar_ = nullptr;
  std::map<TransferId, std::unique_ptr<Transfer>> transfers_;
};

}  // namespace network
