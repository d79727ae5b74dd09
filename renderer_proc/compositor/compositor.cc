#include "renderer_proc/compositor/compositor.h"

#include <optional>

#include "base/strings.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/compositor/frame_scheduler.h"
#include "renderer_proc/compositor/frame_sink.h"

namespace compositor {
namespace {

// A committed tree, as the pending or the active one.
struct Tree {
  Scene scene;
  DrawList draw_list;
};

}  // namespace

// Tells the scheduler what happens and carries out its answers, all on the compositor thread.
class Compositor::Pipeline {
 public:
  Pipeline(base::Process& process, base::TaskRunner& runner, InputSink pass_input_on)
      : process_(process),
        runner_(runner),
        pass_input_on_(std::move(pass_input_on)),
        tiles_(process, runner, [this] { DidRaster(); }),
        deadline_(runner.MakeAlarm("frame deadline", [this] { OnDeadline(); })) {}

  void set_client(Client client) { client_ = std::move(client); }

  void ConnectToGpu(std::unique_ptr<base::Channel> channel) {
    DidLoseGpu();
    sink_.emplace(process_, std::move(channel), runner_,
                  FrameSink::Endpoint::Listener{
                      .on_message = [this](const auto& message) { OnGpuMessage(message); },
                      .on_closed = [this] { DidLoseGpu(); }});
    scheduler_.DidConnectToGpu();
    RunActions();
  }

  void RequestMainFrame() {
    scheduler_.SetNeedsMainFrame();
    RunActions();
  }

  void DidFinishMainFrame(MainFrameResult result) {
    scheduler_.DidFinishMainFrame(result.tree != nullptr);
    if (result.wants_another) scheduler_.SetNeedsMainFrame();
    if (result.wants_presentation_time) awaiting_presentation_.push_back(last_main_frame_);
    tree_to_commit_ = std::move(result.tree);
    RunActions();
  }

  void HandleInput(const proto::InputEvent& event) {
    if (event.type() != proto::InputEvent::WHEEL) return pass_input_on_(event, nullptr);
    const paint::Point point = {event.x(), event.y()};
    const paint::Point delta = {0, event.wheel_delta()};
    const paint::WheelRegion* region = active_ ? active_->scene.FindWheelRegion(point) : nullptr;
    if (region && !region->is_blocking) {
      Scroll(point, delta);
      return pass_input_on_(event, nullptr);
    }
    // A listener may call preventDefault(), so the scroll waits for the main thread.
    pass_input_on_(event, [this, point, delta](bool prevented) {
      if (!prevented) runner_.Post("wheel not cancelled", [=, this] { Scroll(point, delta); });
    });
  }

 private:
  void OnGpuMessage(const proto::GpuToRenderer& message) {
    if (message.has_begin_frame()) OnBeginFrame(message.begin_frame());
    if (message.has_did_present()) DidPresent(message.did_present());
    RunActions();
  }

  void OnBeginFrame(const proto::BeginFrame& begin) {
    if (scheduler_.inside_frame()) {
      trace::Mark(trace::MarkKind::kFrameDropped,
                  {.id = last_main_frame_, .other_time = frame_time_});
    }
    frame_time_ = base::FromWire(begin.frame_time());
    interval_ = base::Duration(begin.interval());
    deadline_->Set(base::FromWire(begin.deadline()));
    scheduler_.OnBeginFrame();
  }

  void OnDeadline() {
    scheduler_.OnDeadline();
    RunActions();
  }

  void DidPresent(const proto::DidPresent& presented) {
    scheduler_.DidPresent();
    const auto is_shown = [&presented](uint64_t id) { return id <= presented.main_frame(); };
    if (presented.time() != 0 && std::erase_if(awaiting_presentation_, is_shown) > 0) {
      client_.did_present(presented.main_frame(), base::FromWire(presented.time()));
    }
  }

  void DidLoseGpu() {
    sink_.reset();
    scheduler_.DidLoseGpu();
    tiles_.DidLoseGpu();
    deadline_->Cancel();
    last_submitted_.clear();
  }

  void DidRaster() {
    ReportTiles();
    RunActions();
  }

  void Scroll(paint::Point point, paint::Point delta) {
    if (!active_) return;
    const paint::WheelRegion* region = active_->scene.FindWheelRegion(point);
    const std::optional<ScrollDelta> scroll =
        active_->scene.FindScroll(region ? region->scrolls : 0, delta);
    if (!scroll) return;
    const trace::Slice slice(trace::Category::kStep, "scroll", 0,
                             base::StrCat(scroll->delta.y, "px"));
    active_->scene.ScrollBy(*scroll);
    if (pending_) pending_->scene.ScrollBy(*scroll);
    const auto unsent =
        std::ranges::find(unsent_scrolls_, scroll->scroller, &ScrollDelta::scroller);
    if (unsent == unsent_scrolls_.end()) {
      unsent_scrolls_.push_back(*scroll);
    } else {
      unsent->delta = unsent->delta + scroll->delta;
    }
    scheduler_.SetNeedsRedraw();
    // The main thread learns of the scroll with its next frame.
    RequestMainFrame();
  }

  void RunActions() {
    for (FrameAction action; (action = scheduler_.TakeAction()) != FrameAction::kWait;) Run(action);
  }

  void Run(FrameAction action) {
    switch (action) {
      case FrameAction::kStartBeginFrames:
      case FrameAction::kStopBeginFrames:
        return sink_->WantBeginFrames(action == FrameAction::kStartBeginFrames);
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

  void SendBeginMainFrame() {
    const trace::Slice slice(trace::Category::kStep, "BeginMainFrame");
    BeginMainFrame begin = {++last_main_frame_, frame_time_, interval_};
    for (const ScrollDelta& scroll : std::exchange(unsent_scrolls_, {})) {
      begin.scrolls.push_back({scroll.scroller, scroll.delta.x, scroll.delta.y});
    }
    client_.begin_main_frame(std::move(begin));
  }

  void Commit() {
    const trace::Slice slice(trace::Category::kStep, "commit", 0,
                             base::StrCat(tree_to_commit_->layers.size(), " layers"));
    pending_ = Tree{Scene(last_main_frame_, std::move(tree_to_commit_), frame_time_)};
    // The user may have scrolled on while the main thread was making this tree.
    for (const ScrollDelta& scroll : unsent_scrolls_) pending_->scene.ScrollBy(scroll);
  }

  void PrepareTiles() {
    const trace::Slice slice(trace::Category::kStep, "tile");
    if (active_) Prepare(*active_);
    if (pending_) Prepare(*pending_);
    ReportTiles();
  }

  void Prepare(Tree& tree) {
    tree.scene.AdvanceTo(frame_time_);
    if (tree.scene.TakeMoved()) tree.draw_list = MakeDrawList(tree.scene);
    tiles_.RasterMissing(tree.draw_list);
  }

  void ReportTiles() {
    scheduler_.SetTilesReady(active_ && tiles_.HasAll(active_->draw_list),
                             pending_ && tiles_.HasAll(pending_->draw_list));
    scheduler_.SetAnimating(active_ && active_->scene.is_animating());
  }

  void Activate() {
    const trace::Slice slice(trace::Category::kStep, "activate");
    active_ = std::exchange(pending_, std::nullopt);
    scheduler_.SetAnimating(active_->scene.is_animating());
  }

  void Submit() {
    proto::CompositorFrame frame = active_->draw_list.frame;
    // An animation that waits out its delay, or is off the screen, has nothing new to show.
    std::string content = frame.SerializeAsString();
    if (content == last_submitted_) return scheduler_.DidPresent();
    last_submitted_ = std::move(content);

    const std::vector<RasteredTile> new_tiles = tiles_.TakeUnsent(active_->draw_list);
    const trace::Slice slice(
        trace::Category::kStep, "submit", 0,
        base::StrCat(frame.steps_size(), " quads, ", new_tiles.size(), " new tiles"));
    const std::vector<uint64_t> released =
        tiles_.ReleaseAllBut({&active_->draw_list, &(pending_ ? pending_ : active_)->draw_list});
    frame.mutable_released_tiles()->Add(released.begin(), released.end());
    frame.set_frame_time(base::ToWire(frame_time_));
    sink_->Submit(new_tiles, std::move(frame));
  }

  base::Process& process_;
  base::TaskRunner& runner_;
  InputSink pass_input_on_;
  Client client_;
  FrameScheduler scheduler_;
  TileCache tiles_;
  std::optional<FrameSink> sink_;
  std::unique_ptr<base::Alarm> deadline_;

  base::TimePoint frame_time_;
  base::Duration interval_{};
  uint64_t last_main_frame_ = 0;
  std::vector<uint64_t> awaiting_presentation_;
  std::string last_submitted_;

  // A tree goes through these three in turn.
  std::shared_ptr<const paint::LayerTree> tree_to_commit_;
  std::optional<Tree> pending_;
  std::optional<Tree> active_;
  std::vector<ScrollDelta> unsent_scrolls_;
};

Compositor::Compositor(base::Process& process, InputSink pass_input_on)
    : runner_(process.StartTaskRunner("compositor")),
      pipeline_(std::make_unique<Pipeline>(process, runner_, std::move(pass_input_on))) {
  process.OnChannel(base::Method::kGpuFrames, runner_,
                    [this](auto channel) { pipeline_->ConnectToGpu(std::move(channel)); });
}

Compositor::~Compositor() = default;

void Compositor::HandleInput(const proto::InputEvent& event) { pipeline_->HandleInput(event); }

void Compositor::SetClient(Client client) {
  runner_.Post("connect main thread", [this, client = std::move(client)]() mutable {
    pipeline_->set_client(std::move(client));
  });
}

void Compositor::RequestMainFrame() {
  runner_.Post("request frame", [this] { pipeline_->RequestMainFrame(); });
}

void Compositor::Commit(MainFrameResult result) {
  const char* name = result.tree ? "new layer tree" : "nothing to commit";
  runner_.Post(name, [this, result = std::move(result)]() mutable {
    pipeline_->DidFinishMainFrame(std::move(result));
  });
}

}  // namespace compositor
