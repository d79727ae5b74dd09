#pragma once

namespace compositor {

enum class FrameAction {
  kWait,
  kStartBeginFrames,
  kStopBeginFrames,
  // Has the main thread run its rendering task.
  kSendBeginMainFrame,
  // The main thread's new tree becomes the pending tree.
  kCommit,
  // Works out which tiles the trees need, and starts rastering those that are missing.
  kPrepareTiles,
  // The pending tree becomes the active tree, which is the one that is drawn.
  kActivate,
  // Sends the active tree's quads to the GPU process.
  kSubmit,
  // This vsync has nothing to show.
  kFinishFrame,
};

// Decides what the compositor does next. It is told facts and does nothing itself, so its tests are
// lists of events and actions.
//
// A frame lasts from a BeginFrame until it is submitted or finished. In it the main thread is asked
// for at most one main frame, and waited for until the deadline.
class FrameScheduler {
 public:
  void SetNeedsMainFrame() { needs_main_frame_ = true; }
  // The active tree has scrolled, or its animations have moved on.
  void SetNeedsRedraw();
  // A running animation needs each BeginFrame.
  void SetAnimating(bool animating) { animating_ = animating; }

  void DidConnectToGpu();
  void DidLoseGpu();

  // Whether the vsync that comes next would find the current frame unfinished, and so drop it.
  bool inside_frame() const { return inside_frame_; }
  void OnBeginFrame();
  void OnDeadline() { past_deadline_ = true; }
  void DidFinishMainFrame(bool changed);
  void SetTilesReady(bool active, bool pending);
  void DidPresent() { awaiting_present_ = false; }

  // Returns the next action, and counts it as done.
  FrameAction TakeAction();

 private:
  enum class MainFrame { kIdle, kSent, kReadyToCommit };

  FrameAction NextAction() const;
  bool ShouldSendBeginMainFrame() const;
  bool ShouldSubmit() const;
  bool IsNewTreeComing() const { return main_frame_ != MainFrame::kIdle || has_pending_tree_; }
  bool WantsBeginFrames() const;

  bool connected_ = false;
  bool getting_begin_frames_ = false;
  bool awaiting_present_ = false;

  bool inside_frame_ = false;
  bool past_deadline_ = false;
  bool sent_main_frame_in_this_frame_ = false;

  bool needs_main_frame_ = false;
  MainFrame main_frame_ = MainFrame::kIdle;

  bool has_pending_tree_ = false;
  bool has_active_tree_ = false;
  bool active_tree_is_new_ = false;
  bool needs_prepare_tiles_ = false;
  bool pending_tiles_ready_ = false;
  bool active_tiles_ready_ = false;
  bool needs_redraw_ = false;
  bool animating_ = false;
};

}  // namespace compositor
