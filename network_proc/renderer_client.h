#pragma once

#include <functional>
#include <map>
#include <memory>

#include "network_proc/layer.h"
#include "proto/network.pb.h"

namespace network {

// One renderer's loads: it turns the renderer's messages into jobs, and their results into
// messages.
class RendererClient {
 public:
  using Sender = std::function<void(std::string_view name, proto::NetworkToRenderer&)>;

  RendererClient(Layer& network, Sender send);
  ~RendererClient();

  void OnMessage(const proto::RendererToNetwork& message);

  // Results are held back until this is called, so that those of one moment share a message.
  void Flush();

 private:
  class Load;

  void StartLoad(uint64_t id, const proto::StartLoad& message);
  // The message in which to put news of a load. Its fields are read in order, so a new one is
  // begun if this field, or a later one, is taken.
  proto::NetworkToRenderer& MessageFor(uint64_t id, int field_number);
  void End(uint64_t id, const net::LoadEnd& end);

  Layer& network_;
  Sender send_;
  std::map<uint64_t, std::unique_ptr<Load>> loads_;
  struct Outgoing {
    proto::NetworkToRenderer message;
    int last_field = 0;
  };
  std::vector<Outgoing> outgoing_;
  std::map<uint64_t, size_t> newest_outgoing_;  // By load.
};

}  // namespace network
