#include "renderer_proc/compositor/frame_scheduler.h"

namespace compositor {

void FrameScheduler::SetNeedsRedraw() {
  if (!has_active_tree_) return;
  needs_redraw_ = true;
  needs_prepare_tiles_ = true;
}

void FrameScheduler::DidConnectToGpu() {
  connected_ = true;
  // A new GPU process has none of the tiles.
  needs_prepare_tiles_ = has_pending_tree_;
  SetNeedsRedraw();
}

void FrameScheduler::DidLoseGpu() {
  connected_ = false;
  getting_begin_frames_ = false;
  awaiting_present_ = false;
  inside_frame_ = false;
}

void FrameScheduler::OnBeginFrame() {
  inside_frame_ = true;
  past_deadline_ = false;
  sent_main_frame_in_this_frame_ = false;
  if (animating_) SetNeedsRedraw();
}

void FrameScheduler::DidFinishMainFrame(bool changed) {
  main_frame_ = changed ? MainFrame::kReadyToCommit : MainFrame::kIdle;
}

void FrameScheduler::SetTilesReady(bool active, bool pending) {
  active_tiles_ready_ = active;
  pending_tiles_ready_ = pending;
}

FrameAction FrameScheduler::NextAction() const {
  if (main_frame_ == MainFrame::kReadyToCommit && !has_pending_tree_) return FrameAction::kCommit;
  // The main thread takes longest, so it is started first.
  if (ShouldSendBeginMainFrame()) return FrameAction::kSendBeginMainFrame;
  if (needs_prepare_tiles_) return FrameAction::kPrepareTiles;
  if (active_tree_is_new_ && ShouldSubmit()) return FrameAction::kSubmit;
  if (has_pending_tree_ && pending_tiles_ready_) return FrameAction::kActivate;
  if (ShouldSubmit()) return FrameAction::kSubmit;
  if (inside_frame_ && !needs_redraw_ && !IsNewTreeComing()) return FrameAction::kFinishFrame;
  if (connected_ && WantsBeginFrames() != getting_begin_frames_) {
    return getting_begin_frames_ ? FrameAction::kStopBeginFrames : FrameAction::kStartBeginFrames;
  }
  return FrameAction::kWait;
}

bool FrameScheduler::ShouldSendBeginMainFrame() const {
  return needs_main_frame_ && inside_frame_ && main_frame_ == MainFrame::kIdle &&
         !sent_main_frame_in_this_frame_;
}

bool FrameScheduler::ShouldSubmit() const {
  // Only one frame at a time is with the GPU process, so a slow one holds the renderer back.
  if (!inside_frame_ || !needs_redraw_ || !active_tiles_ready_ || awaiting_present_) return false;
  // Chromium: a tree that came late is shown at once, and does not wait for its successor.
  if (active_tree_is_new_) return true;
  // The frame goes with the old tree at the deadline, or at once if the main thread has missed a
  // vsync already. This keeps scrolling and animations going while it is stuck.
  const bool main_thread_is_late =
      main_frame_ == MainFrame::kSent && !sent_main_frame_in_this_frame_;
  return !IsNewTreeComing() || past_deadline_ || main_thread_is_late;
}

bool FrameScheduler::WantsBeginFrames() const {
  return needs_main_frame_ || IsNewTreeComing() || needs_redraw_ || animating_;
}

FrameAction FrameScheduler::TakeAction() {
  const FrameAction action = NextAction();
  switch (action) {
    case FrameAction::kWait:
      break;
    case FrameAction::kStartBeginFrames:
    case FrameAction::kStopBeginFrames:
      getting_begin_frames_ = action == FrameAction::kStartBeginFrames;
      break;
    case FrameAction::kSendBeginMainFrame:
      needs_main_frame_ = false;
      main_frame_ = MainFrame::kSent;
      sent_main_frame_in_this_frame_ = true;
      break;
    case FrameAction::kCommit:
      main_frame_ = MainFrame::kIdle;
      has_pending_tree_ = true;
      needs_prepare_tiles_ = true;
      break;
    case FrameAction::kPrepareTiles:
      needs_prepare_tiles_ = false;
      SetTilesReady(false, false);
      break;
    case FrameAction::kActivate:
      has_pending_tree_ = false;
      has_active_tree_ = true;
      active_tree_is_new_ = true;
      active_tiles_ready_ = true;
      needs_redraw_ = true;
      break;
    case FrameAction::kSubmit:
      needs_redraw_ = false;
      active_tree_is_new_ = false;
      awaiting_present_ = true;
      inside_frame_ = false;
      break;
    case FrameAction::kFinishFrame:
      inside_frame_ = false;
      break;
  }
  return action;
}

}  // namespace compositor
