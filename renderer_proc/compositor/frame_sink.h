#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/endpoint.h"
#include "proto/gpu.pb.h"
#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/compositor/tile_cache.h"

namespace compositor {

// The compositor's channel to the GPU process, which all its pages share.
class FrameSink {
 public:
  using Endpoint = base::Endpoint<proto::RendererToGpu, proto::GpuToRenderer>;

  FrameSink(base::Process& process, std::unique_ptr<base::Channel> channel,
            base::TaskRunner& runner, Endpoint::Listener listener);

  void WantBeginFrames(PageId page, bool wanted);
  void RemovePage(PageId page);

  // Sends the tiles and then the frame. Their pixels go by shared memory as far as there is any,
  // and otherwise in the messages. The frame is only borrowed, which saves copying its quads.
  void Submit(PageId page, const std::vector<RasteredTile>& tiles, proto::CompositorFrame& frame);
  void DidPresent() { --frames_on_their_way_; }

 private:
  void Upload(PageId page, const std::vector<RasteredTile>& tiles);

  Endpoint endpoint_;
  // While there are any, the GPU process may still be reading the shared memory.
  int frames_on_their_way_ = 0;
};

}  // namespace compositor
