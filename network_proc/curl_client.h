#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>

#include "network_proc/transfers.h"

namespace network {

// Speaks HTTP to real servers, through libcurl's multi interface.
//
// Loading libcurl and its TLS libraries takes longer than the rest of this process's start, and a
// local page has no use for them. So the first transfer loads them.
class CurlClient : public Transfers {
 public:
  CurlClient();
  ~CurlClient() override;

  proto::TransferEvents Perform(proto::TransferCommand command) override;
  void Interrupt() override;

 private:
  class Transfer;
  bool Initialize();
  void Start(TransferId id, proto::StartTransfer request);
  bool HasWork() const;
  void Poll(std::chrono::milliseconds timeout);
  proto::TransferEvent& AddEvent(TransferId id);

  std::atomic<void*> multi_ = nullptr;
  void* cookie_jar_ = nullptr;
  std::map<TransferId, std::unique_ptr<Transfer>> transfers_;
  std::unique_ptr<proto::TransferEvents> events_;  // Since the last poll.
};

}  // namespace network
