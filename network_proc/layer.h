#pragma once

#include <memory>
#include <optional>
#include <string>

#include "net/message.h"

// A request goes down a stack of layers until one answers it, and the response comes back up:
//
//   Fetcher -> HttpCache -> ShapedNetwork -> RouteServer -> LocalServer -> RealServers
namespace network {

struct Head : net::ResponseHead {
  // Only a real server tells these.
  std::optional<bool> is_http2;
  base::Duration connect_time = {};
};

struct Chunk {
  std::string bytes;
  size_t encoded_size = 0;  // What it took on the wire, which is less if it was compressed.
};

// Receives a head, any number of chunks and an end; or an end with an error, at any point. Each
// call is the last thing that its job does in a step, so the receiver may destroy the job.
class Receiver {
 public:
  virtual ~Receiver() = default;
  virtual void OnUploaded(size_t /*bytes_so_far*/) {}
  virtual void OnHead(Head head) = 0;
  virtual void OnChunk(Chunk chunk) = 0;
  virtual void OnEnd(net::LoadEnd end) = 0;
};

// One request in one layer. Destroying it cancels the request.
class Job {
 public:
  virtual ~Job() = default;
  // Flow control. A job may send net::kWindowSize bytes of body, and then as many as it is granted.
  virtual void Grant(size_t bytes) = 0;
};

class Layer {
 public:
  virtual ~Layer() = default;
  // Never calls the receiver inline.
  virtual std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) = 0;
};

// A job that hands its request to a lower layer and, unless it overrides them, the answers up.
class RelayJob : public Job, protected Receiver {
 public:
  void Grant(size_t bytes) override {
    if (lower_) lower_->Grant(bytes);
  }

 protected:
  explicit RelayJob(Receiver& receiver) : receiver_(receiver) {}

  // Cancels the request that was handed down before, if any.
  void HandDown(Layer& layer, const net::Request& request) {
    lower_.reset();
    lower_ = layer.Start(request, *this);
  }

  void OnUploaded(size_t bytes_so_far) override { receiver_.OnUploaded(bytes_so_far); }
  void OnHead(Head head) override { receiver_.OnHead(std::move(head)); }
  void OnChunk(Chunk chunk) override { receiver_.OnChunk(std::move(chunk)); }
  void OnEnd(net::LoadEnd end) override { receiver_.OnEnd(std::move(end)); }

  Receiver& receiver_;
  std::unique_ptr<Job> lower_;
};

}  // namespace network
