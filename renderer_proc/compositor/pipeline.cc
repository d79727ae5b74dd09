#include "renderer_proc/compositor/pipeline.h"

#include "base/strings.h"
#include "base/trace.h"

namespace compositor {

Pipeline::Pipeline(Shared& shared, PageId page, Compositor::Client client)
    : shared_(shared),
      page_(page),
      client_(std::move(client)),
      tiles_(shared.process, shared.runner, shared.raster_threads, [this] { DidRaster(); }),
      deadline_(shared.runner.MakeAlarm("frame deadline", [this] { OnDeadline(); })) {}

void Pipeline::DidConnectToGpu() {
  scheduler_.DidConnectToGpu();
  RunActions();
}

void Pipeline::DidLoseGpu() {
  scheduler_.DidLoseGpu();
  tiles_.DidLoseGpu();
  deadline_->Cancel();
  last_submitted_.clear();
}

void Pipeline::OnGpuMessage(const proto::GpuToRenderer& message) {
  if (message.has_begin_frame()) OnBeginFrame(message.begin_frame());
  if (message.has_did_present()) DidPresent(message.did_present());
  RunActions();
}

void Pipeline::RequestMainFrame() {
  scheduler_.SetNeedsMainFrame();
  RunActions();
}

void Pipeline::DidFinishMainFrame(MainFrameResult result) {
  scheduler_.DidFinishMainFrame(result.tree != nullptr);
  if (result.wants_another) scheduler_.SetNeedsMainFrame();
  if (result.wants_presentation_time) awaiting_presentation_.push_back(last_main_frame_);
  tree_to_commit_ = std::move(result.tree);
  RunActions();
}

bool Pipeline::ScrollMustWait(paint::Point point) const {
  const paint::WheelRegion* region = active_ ? active_->scene.FindWheelRegion(point) : nullptr;
  return !region || region->is_blocking;
}

void Pipeline::Scroll(paint::Point point, paint::Point delta) {
  if (!active_) return;
  const paint::WheelRegion* region = active_->scene.FindWheelRegion(point);
  const std::optional<ScrollDelta> scroll =
      active_->scene.FindScroll(region ? region->scrolls : 0, delta);
  if (!scroll) return;
  const trace::Slice slice(trace::Category::kStep, "scroll", 0,
                           base::StrCat(scroll->delta.y, "px"));
  active_->scene.ScrollBy(*scroll);
  if (pending_) pending_->scene.ScrollBy(*scroll);
  const auto unsent = std::ranges::find(unsent_scrolls_, scroll->scroller, &ScrollDelta::scroller);
  if (unsent == unsent_scrolls_.end()) {
    unsent_scrolls_.push_back(*scroll);
  } else {
    unsent->delta = unsent->delta + scroll->delta;
  }
  scheduler_.SetNeedsRedraw();
  // The main thread learns of the scroll with its next frame.
  RequestMainFrame();
}

void Pipeline::OnBeginFrame(const proto::BeginFrame& begin) {
  if (scheduler_.inside_frame()) {
    trace::Mark(trace::MarkKind::kFrameDropped,
                {.id = last_main_frame_, .other_time = frame_time_, .count = page_});
  }
  frame_time_ = base::FromWire(begin.frame_time());
  interval_ = base::Duration(begin.interval());
  deadline_->Set(base::FromWire(begin.deadline()));
  scheduler_.OnBeginFrame();
}

void Pipeline::OnDeadline() {
  scheduler_.OnDeadline();
  RunActions();
}

void Pipeline::DidPresent(const proto::DidPresent& presented) {
  scheduler_.DidPresent();
  const auto is_shown = [&presented](uint64_t id) { return id <= presented.main_frame(); };
  if (presented.time() != 0 && std::erase_if(awaiting_presentation_, is_shown) > 0) {
    client_.did_present(presented.main_frame(), base::FromWire(presented.time()));
  }
}

void Pipeline::DidRaster() {
  ReportTiles();
  RunActions();
}

void Pipeline::RunActions() {
  for (FrameAction action; (action = scheduler_.TakeAction()) != FrameAction::kWait;) Run(action);
}

void Pipeline::Run(FrameAction action) {
  switch (action) {
    case FrameAction::kStartBeginFrames:
    case FrameAction::kStopBeginFrames:
      return shared_.sink->WantBeginFrames(page_, action == FrameAction::kStartBeginFrames);
    case FrameAction::kSendBeginMainFrame:
      return SendBeginMainFrame();
    case FrameAction::kCommit:
      return Commit();
    case FrameAction::kPrepareTiles:
      return PrepareTiles();
    case FrameAction::kActivate:
      return Activate();
    case FrameAction::kSubmit:
      Submit();
      return deadline_->Cancel();
    case FrameAction::kFinishFrame:
      return deadline_->Cancel();
    case FrameAction::kWait:
      return;
  }
}

void Pipeline::SendBeginMainFrame() {
  const trace::Slice slice(trace::Category::kStep, "BeginMainFrame");
  BeginMainFrame begin = {++last_main_frame_, frame_time_, interval_};
  for (const ScrollDelta& scroll : std::exchange(unsent_scrolls_, {})) {
    begin.scrolls.push_back({scroll.scroller, scroll.delta.x, scroll.delta.y});
  }
  client_.begin_main_frame(std::move(begin));
}

void Pipeline::Commit() {
  const trace::Slice slice(trace::Category::kStep, "commit", 0,
                           base::StrCat(tree_to_commit_->layers.size(), " layers"));
  pending_ = Tree{Scene(last_main_frame_, std::move(tree_to_commit_), frame_time_)};
  // The user may have scrolled on while the main thread was making this tree.
  for (const ScrollDelta& scroll : unsent_scrolls_) pending_->scene.ScrollBy(scroll);
}

void Pipeline::PrepareTiles() {
  const trace::Slice slice(trace::Category::kStep, "tile");
  if (active_) Prepare(*active_);
  if (pending_) Prepare(*pending_);
  ReportTiles();
}

void Pipeline::Prepare(Tree& tree) {
  tree.scene.AdvanceTo(frame_time_);
  if (tree.scene.TakeMoved()) tree.draw_list = MakeDrawList(tree.scene);
  if (tree.draw_list.is_cut_short && !std::exchange(has_been_cut_short_, true)) {
    trace::Mark(trace::MarkKind::kUnsupported,
                {.name = "layers", .detail = "too many to draw them all"});
  }
  tiles_.RasterMissing(tree.draw_list);
}

void Pipeline::ReportTiles() {
  scheduler_.SetTilesReady(active_ && tiles_.HasAll(active_->draw_list),
                           pending_ && tiles_.HasAll(pending_->draw_list));
  scheduler_.SetAnimating(active_ && active_->scene.is_animating());
}

void Pipeline::Activate() {
  const trace::Slice slice(trace::Category::kStep, "activate");
  active_ = std::exchange(pending_, std::nullopt);
  scheduler_.SetAnimating(active_->scene.is_animating());
}

void Pipeline::Submit() {
  proto::CompositorFrame& frame = active_->draw_list.frame;
  // An animation that waits out its delay, or is off the screen, has nothing new to show.
  std::string content = active_->scene.is_animating() ? frame.SerializeAsString() : "";
  if (!content.empty() && content == last_submitted_) return scheduler_.DidPresent();
  last_submitted_ = std::move(content);

  const std::vector<RasteredTile> new_tiles = tiles_.TakeUnsent(active_->draw_list);
  const trace::Slice slice(
      trace::Category::kStep, "submit", 0,
      base::StrCat("quads: ", frame.steps_size(), ", new tiles: ", new_tiles.size()));
  const std::vector<uint64_t> released =
      tiles_.ReleaseAllBut({&active_->draw_list, &(pending_ ? pending_ : active_)->draw_list});
  frame.mutable_released_tiles()->Add(released.begin(), released.end());
  frame.set_frame_time(base::ToWire(frame_time_));
  shared_.sink->Submit(page_, new_tiles, frame);
  frame.clear_released_tiles();
  frame.clear_frame_time();
}

}  // namespace compositor
