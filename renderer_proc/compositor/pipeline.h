#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/compositor/frame_scheduler.h"
#include "renderer_proc/compositor/frame_sink.h"

namespace compositor {

// What the pages of one renderer have in common.
struct Shared {
  base::Process& process;
  base::TaskRunner& runner;
  Compositor::InputSink pass_input_on;
  RasterThreads raster_threads{process};
  // Nothing while there is no GPU process.
  std::optional<FrameSink> sink;
};

// One page's frames. It tells the scheduler what happens and carries out its answers, all on the
// compositor thread.
class Pipeline {
 public:
  Pipeline(Shared& shared, PageId page, Compositor::Client client);

  void DidConnectToGpu();
  void DidLoseGpu();
  void OnGpuMessage(const proto::GpuToRenderer& message);

  void RequestMainFrame();
  void DidFinishMainFrame(MainFrameResult result);

  // Whether a listener at this point of the viewport may cancel a wheel's scroll.
  bool ScrollMustWait(paint::Point point) const;
  void Scroll(paint::Point point, paint::Point delta);

 private:
  // A committed tree, as the pending or the active one.
  struct Tree {
    Scene scene;
    DrawList draw_list;
  };

  void OnBeginFrame(const proto::BeginFrame& begin);
  void OnDeadline();
  void DidPresent(const proto::DidPresent& presented);
  void DidRaster();

  void RunActions();
  void Run(FrameAction action);
  void SendBeginMainFrame();
  void Commit();
  void PrepareTiles();
  void Prepare(Tree& tree);
  void ReportTiles();
  void Activate();
  void Submit();

  Shared& shared_;
  PageId page_;
  Compositor::Client client_;
  FrameScheduler scheduler_;
  TileCache tiles_;
  std::unique_ptr<base::Alarm> deadline_;

  base::TimePoint frame_time_;
  base::Duration interval_{};
  uint64_t last_main_frame_ = 0;
  std::vector<uint64_t> awaiting_presentation_;
  std::string last_submitted_;
  bool has_been_cut_short_ = false;

  // A tree goes through these three in turn.
  std::shared_ptr<const paint::LayerTree> tree_to_commit_;
  std::optional<Tree> pending_;
  std::optional<Tree> active_;
  std::vector<ScrollDelta> unsent_scrolls_;
};

}  // namespace compositor
