#include "renderer_proc/compositor/frame_sink.h"

#include <cstring>
#include <span>

namespace compositor {
namespace {

// A message is sent off once it carries this many bytes of pixels.
constexpr size_t kPixelBytesInMessage = size_t{1} << 20;

proto::RendererToGpu About(PageId page) {
  proto::RendererToGpu message;
  message.set_page(page);
  return message;
}

}  // namespace

FrameSink::FrameSink(base::Process& process, std::unique_ptr<base::Channel> channel,
                     base::TaskRunner& runner, Endpoint::Listener listener)
    : endpoint_(process, std::move(channel)) {
  endpoint_.Listen(runner, std::move(listener));
}

void FrameSink::WantBeginFrames(PageId page, bool wanted) {
  proto::RendererToGpu message = About(page);
  message.mutable_want_begin_frames()->set_wanted(wanted);
  endpoint_.Send(wanted ? "start vsync" : "stop vsync", message);
}

void FrameSink::RemovePage(PageId page) {
  proto::RendererToGpu message = About(page);
  message.set_remove_page(true);
  endpoint_.Send("remove page", message);
}

void FrameSink::Submit(PageId page, const std::vector<RasteredTile>& tiles,
                       proto::CompositorFrame& frame) {
  Upload(page, tiles);
  proto::RendererToGpu message = About(page);
  message.mutable_frame()->Swap(&frame);
  endpoint_.Send("CompositorFrame", message);
  message.mutable_frame()->Swap(&frame);
  ++frames_on_their_way_;
}

void FrameSink::Upload(PageId page, const std::vector<RasteredTile>& tiles) {
  const std::span<std::byte> shared =
      frames_on_their_way_ == 0 ? endpoint_.shared_memory() : std::span<std::byte>();
  size_t shared_bytes = 0;
  size_t message_bytes = 0;
  proto::RendererToGpu message = About(page);
  for (const RasteredTile& tile : tiles) {
    proto::TileUpload& upload = *message.mutable_upload_tiles()->add_tiles();
    upload.set_id(tile.id);
    upload.set_width(tile.width);
    upload.set_height(tile.height);

    const std::span<const std::byte> pixels = std::as_bytes(std::span(tile.pixels));
    if (pixels.size() > shared.size() - shared_bytes) {
      upload.set_in_message(pixels.data(), pixels.size());
      message_bytes += pixels.size();
    } else if (!pixels.empty()) {
      std::memcpy(&shared[shared_bytes], pixels.data(), pixels.size());
      upload.set_shared_offset(shared_bytes);
      shared_bytes += pixels.size();
    }

    if (message_bytes >= kPixelBytesInMessage || &tile == &tiles.back()) {
      endpoint_.Send("upload tiles", message);
      message = About(page);
      message_bytes = 0;
    }
  }
}

}  // namespace compositor
