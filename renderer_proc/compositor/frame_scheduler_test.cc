#include "renderer_proc/compositor/frame_scheduler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

namespace compositor {
namespace {

using enum FrameAction;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class FrameSchedulerTest : public ::testing::Test {
 protected:
  FrameSchedulerTest() { scheduler_.DidConnectToGpu(); }

  // What the scheduler does until it waits. Unless `slow_raster_` is set, tiles are ready at once.
  std::vector<FrameAction> Actions() {
    std::vector<FrameAction> actions;
    for (FrameAction action; (action = scheduler_.TakeAction()) != kWait;) {
      actions.push_back(action);
      if (action == kPrepareTiles) scheduler_.SetTilesReady(true, !slow_raster_);
    }
    return actions;
  }

  std::vector<FrameAction> BeginFrame() {
    scheduler_.OnBeginFrame();
    return Actions();
  }

  std::vector<FrameAction> FinishMainFrame(bool changed) {
    scheduler_.DidFinishMainFrame(changed);
    return Actions();
  }

  void StartMainFrame() {
    scheduler_.SetNeedsMainFrame();
    Actions();
    BeginFrame();
  }

  void ShowFirstFrame() {
    StartMainFrame();
    FinishMainFrame(true);
    scheduler_.DidPresent();
  }

  FrameScheduler scheduler_;
  bool slow_raster_ = false;
};

TEST_F(FrameSchedulerTest, AnIdlePageWantsNoVsync) { EXPECT_THAT(Actions(), IsEmpty()); }

TEST_F(FrameSchedulerTest, AChangeGoesThroughEveryStageAndThenVsyncStops) {
  slow_raster_ = true;
  scheduler_.SetNeedsMainFrame();
  EXPECT_THAT(Actions(), ElementsAre(kStartBeginFrames));
  EXPECT_THAT(BeginFrame(), ElementsAre(kSendBeginMainFrame));
  EXPECT_THAT(FinishMainFrame(true), ElementsAre(kCommit, kPrepareTiles));
  scheduler_.SetTilesReady(true, true);
  EXPECT_THAT(Actions(), ElementsAre(kActivate, kSubmit, kStopBeginFrames));
}

TEST_F(FrameSchedulerTest, AMainFrameThatChangesNothingIsNotSubmitted) {
  StartMainFrame();
  EXPECT_THAT(FinishMainFrame(false), ElementsAre(kFinishFrame, kStopBeginFrames));
}

TEST_F(FrameSchedulerTest, OneVsyncGivesAtMostOneMainFrame) {
  StartMainFrame();
  scheduler_.SetNeedsMainFrame();
  EXPECT_THAT(FinishMainFrame(false), ElementsAre(kFinishFrame));
  EXPECT_THAT(BeginFrame(), ElementsAre(kSendBeginMainFrame));
}

TEST_F(FrameSchedulerTest, ABusyMainThreadGetsNoBacklogAndItsFramesStayUnfinished) {
  StartMainFrame();
  scheduler_.SetNeedsMainFrame();
  for (int vsync = 0; vsync < 3; ++vsync) {
    scheduler_.OnDeadline();
    EXPECT_THAT(Actions(), IsEmpty());
    EXPECT_TRUE(scheduler_.inside_frame());
    EXPECT_THAT(BeginFrame(), IsEmpty());
  }
  EXPECT_THAT(FinishMainFrame(false), ElementsAre(kSendBeginMainFrame));
}

TEST_F(FrameSchedulerTest, AnAnimationNeedsNoMainFrame) {
  ShowFirstFrame();
  scheduler_.SetAnimating(true);
  EXPECT_THAT(Actions(), ElementsAre(kStartBeginFrames));
  EXPECT_THAT(BeginFrame(), ElementsAre(kPrepareTiles, kSubmit));
}

TEST_F(FrameSchedulerTest, AtTheDeadlineAnAnimationGoesWithTheOldTree) {
  ShowFirstFrame();
  scheduler_.SetAnimating(true);
  scheduler_.SetNeedsMainFrame();
  Actions();
  EXPECT_THAT(BeginFrame(), ElementsAre(kSendBeginMainFrame, kPrepareTiles));
  scheduler_.OnDeadline();
  EXPECT_THAT(Actions(), ElementsAre(kSubmit));
  scheduler_.DidPresent();
  // The late tree waits for the next vsync.
  EXPECT_THAT(FinishMainFrame(true), ElementsAre(kCommit, kPrepareTiles, kActivate));
  EXPECT_THAT(BeginFrame(), ElementsAre(kPrepareTiles, kSubmit));
}

TEST_F(FrameSchedulerTest, AScrollDoesNotWaitForAMainThreadThatHasMissedAVsync) {
  ShowFirstFrame();
  StartMainFrame();
  BeginFrame();
  scheduler_.SetNeedsRedraw();
  EXPECT_THAT(Actions(), ElementsAre(kPrepareTiles, kSubmit));
}

TEST_F(FrameSchedulerTest, ACommitWaitsUntilThePendingTreeHasActivated) {
  slow_raster_ = true;
  StartMainFrame();
  FinishMainFrame(true);
  StartMainFrame();
  EXPECT_THAT(FinishMainFrame(true), IsEmpty());
  scheduler_.SetTilesReady(true, true);
  EXPECT_THAT(Actions(), ElementsAre(kActivate, kCommit, kPrepareTiles, kSubmit));
}

TEST_F(FrameSchedulerTest, ALateTreeIsShownThoughTheNextMainFrameHasBegun) {
  StartMainFrame();
  BeginFrame();
  scheduler_.SetNeedsMainFrame();
  EXPECT_THAT(FinishMainFrame(true),
              ElementsAre(kCommit, kSendBeginMainFrame, kPrepareTiles, kActivate, kSubmit));
}

TEST_F(FrameSchedulerTest, OnlyOneFrameIsWithTheGpuProcess) {
  StartMainFrame();
  FinishMainFrame(true);
  scheduler_.SetNeedsRedraw();
  EXPECT_THAT(Actions(), ElementsAre(kPrepareTiles, kStartBeginFrames));
  EXPECT_THAT(BeginFrame(), IsEmpty());
  scheduler_.DidPresent();
  EXPECT_THAT(Actions(), ElementsAre(kSubmit, kStopBeginFrames));
}

TEST_F(FrameSchedulerTest, ANewGpuProcessIsSentTheActiveTreeAgain) {
  StartMainFrame();
  FinishMainFrame(true);
  scheduler_.DidLoseGpu();
  EXPECT_THAT(Actions(), IsEmpty());
  scheduler_.DidConnectToGpu();
  EXPECT_THAT(Actions(), ElementsAre(kPrepareTiles, kStartBeginFrames));
  EXPECT_THAT(BeginFrame(), ElementsAre(kSubmit, kStopBeginFrames));
}

}  // namespace
}  // namespace compositor
