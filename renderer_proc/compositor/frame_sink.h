#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/endpoint.h"
#include "proto/gpu.pb.h"
#include "renderer_proc/compositor/tile_cache.h"

namespace compositor {

// The compositor's channel to the GPU process.
class FrameSink {
 public:
  using Endpoint = base::Endpoint<proto::RendererToGpu, proto::GpuToRenderer>;

  FrameSink(base::Process& process, std::unique_ptr<base::Channel> channel,
            base::TaskRunner& runner, Endpoint::Listener listener);

  void WantBeginFrames(bool wanted);

  // Sends the tiles and then the frame. Their pixels go by shared memory as far as there is any,
  // and otherwise in the messages. Wait for DidPresent before the next call, which uses the same
  // memory.
  void Submit(const std::vector<RasteredTile>& tiles, proto::CompositorFrame frame);

 private:
  void Upload(const std::vector<RasteredTile>& tiles);

  Endpoint endpoint_;
};

}  // namespace compositor
