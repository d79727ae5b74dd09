#include "analysis/invariants.h"

#include <gmock/gmock.h>

#include <sstream>

#include "analysis/chrome_trace.h"
#include "analysis/test_trace.h"

namespace analysis {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;
using enum trace::Category;

class Invariants : public testing::Test, public TestTrace {
 protected:
  // The verdict on the records, which must also be the verdict on their JSON.
  std::vector<std::string> Check() const {
    std::stringstream file;
    WriteChromeTrace(Build(), file);
    std::vector<std::string> breaches = CheckInvariants(Build());
    EXPECT_EQ(CheckInvariants(ReadChromeTrace(file).value()), breaches);
    return breaches;
  }
};

TEST_F(Invariants, HoldWhenLanesAndTasksFollowEachOtherWithNoGap) {
  main.Task("a", 1).Begin(kJs, "script").At(1).End().Begin(kGui, "layout").End();
  main.Begin(kJs, "script").At(2).End().End();
  main.Task("b", 2).End().Task("c", 3).At(3).End();
  EXPECT_THAT(Check(), IsEmpty());
}

TEST_F(Invariants, GuiInsideJs) {
  main.Task("a", 1).Begin(kJs, "script").At(1).Begin(kGui, "layout").At(2).End().End().End();
  EXPECT_THAT(Check(), ElementsAre("lanes overlap: renderer main, at 1.000 ms: GUI \"layout\" "
                                   "starts during JS \"script\""));
}

TEST_F(Invariants, JsInsideGuiEvenIfItTakesNoTime) {
  main.Task("a", 1).Begin(kGui, "parse").At(1).Begin(kJs, "script").End().End().End();
  EXPECT_THAT(Check(), ElementsAre(StartsWith("lanes overlap")));
}

TEST_F(Invariants, GuiOnAnotherThreadOfTheRendererDuringScript) {
  main.Task("a", 1).Begin(kJs, "script").At(5).End().End();
  compositor.At(1).Begin(kGui, "paint").At(2).End();
  gpu.At(1).Begin(kGui, "paint").At(2).End();
  EXPECT_THAT(Check(), ElementsAre(StartsWith("lanes overlap: renderer compositor")));
}

TEST_F(Invariants, AWorkersScriptMayRunDuringLayout) {
  main.Task("a", 1).Begin(kGui, "layout").At(5).End().End();
  AddThread("renderer", kRenderer, "worker-1").Task("b", 2).Begin(kJs, "script").At(5).End().End();
  EXPECT_THAT(Check(), IsEmpty());
}

TEST_F(Invariants, TaskInsideTask) {
  main.Task("a", 1).At(1).Task("b", 2).At(2).End().End();
  EXPECT_THAT(Check(), ElementsAre(StartsWith("tasks overlap")));
}

TEST_F(Invariants, TaskBeforeItIsQueued) {
  main.Begin(kTask, "a", 1).End().Enqueue("timer", 1);
  EXPECT_THAT(Check(), ElementsAre(StartsWith("task runs early")));
}

TEST_F(Invariants, TaskBeforeItIsHandedOver) {
  timer.At(2).Post("a", 1);
  main.At(1).Task("a", 1).End();
  EXPECT_THAT(Check(), ElementsAre(testing::EndsWith("before renderer timer handed it over")));
}

TEST_F(Invariants, TimerBeforeItIsDue) {
  main.Schedule("a", 1, 10).At(9).Task("a", 1).End();
  EXPECT_THAT(Check(), ElementsAre(testing::EndsWith("starts 1.00 ms before it is due")));
}

TEST_F(Invariants, TaskThatWasDroppedOrHasRunAlready) {
  main.Enqueue("q", 1).Drop(1).Begin(kTask, "dropped", 1).End();
  main.Task("once", 2).End().Begin(kTask, "twice", 2).End();
  EXPECT_THAT(Check(), ElementsAre(testing::HasSubstr("dropped"), testing::HasSubstr("twice")));
}

TEST_F(Invariants, OvertakingWithinAQueue) {
  main.Enqueue("q", 1).Enqueue("q", 2).Begin(kTask, "b", 2).End().Begin(kTask, "a", 1).End();
  EXPECT_THAT(Check(), ElementsAre(StartsWith("queue out of order")));
}

TEST_F(Invariants, ATaskMayOvertakeOneThatIsElsewhereDroppedOrMoved) {
  main.Enqueue("low", 1).Enqueue("q", 2).Enqueue("q", 3).Enqueue("q", 4);
  main.Drop(2).Drop(3).Enqueue("low", 3);
  main.Begin(kTask, "d", 4).End().Begin(kTask, "a", 1).End().Begin(kTask, "c", 3).End();
  EXPECT_THAT(Check(), IsEmpty());
}

TEST_F(Invariants, MicrotasksLeft) {
  main.Task("a", 1).End(2);
  EXPECT_THAT(Check(), ElementsAre(testing::EndsWith("ends with 2 microtasks still queued")));
}

TEST_F(Invariants, HoldForAThreadThatWasKilled) {
  main.Task("a", 1).Begin(kJs, "script");
  ui.At(9).Mark(trace::MarkKind::kRunEnd);
  EXPECT_THAT(Check(), IsEmpty());
}

// Records cannot say this, but a file can.
TEST(InvariantsOfAFile, LanesThatOverlapInPart) {
  std::istringstream file(R"({"otherData": {"format": 1}, "traceEvents": [
    {"ph": "X", "cat": "gui", "name": "b", "pid": 1, "tid": 1, "ts": 5, "dur": 10},
    {"ph": "X", "cat": "js", "name": "a", "pid": 1, "tid": 1, "ts": 0, "dur": 10}]})");
  EXPECT_THAT(CheckInvariants(ReadChromeTrace(file).value()),
              ElementsAre(StartsWith("lanes overlap"), StartsWith("work does not nest")));
}

}  // namespace
}  // namespace analysis
