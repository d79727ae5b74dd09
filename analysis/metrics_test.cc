#include "analysis/metrics.h"

#include <gmock/gmock.h>

#include <sstream>

#include "analysis/summary.h"
#include "analysis/test_trace.h"

namespace analysis {
namespace {

using testing::HasSubstr;
using enum trace::Category;
using enum trace::MarkKind;

class Metrics : public testing::Test, public TestTrace {
 protected:
  std::optional<double> Get(std::string_view name) const {
    const std::vector<Metric> metrics = ComputeMetrics(Build());
    const auto found = std::ranges::find(metrics, name, &Metric::name);
    EXPECT_NE(found, metrics.end()) << name;
    return found == metrics.end() ? std::nullopt : found->value;
  }

  std::string Summary() const {
    std::ostringstream out;
    WriteSummary(Build(), {}, out);
    return out.str();
  }

  void Frame(uint64_t id, std::string_view content, double committed, double presented) {
    main.At(committed).Mark(kMainFrame, {.name = content, .id = id});
    gpu.At(presented).Mark(kFramePresented, {.id = id});
  }

  void Input(uint64_t id, std::string_view event, double sent, double began, double ended,
             std::string_view wants = "frame") {
    main.At(ended).Mark(kInputHandled, {.name = event,
                                        .detail = wants,
                                        .id = id,
                                        .other_time = TestThread::Moment(sent),
                                        .count = TestThread::Time(began)});
  }

  void LongTask(double start, double end) {
    main.At(end).Mark(kLongTask, {.name = "script", .other_time = TestThread::Moment(start)});
  }
};

TEST_F(Metrics, WhatNeverHappenedHasNoValue) {
  EXPECT_EQ(Get("inp_ms"), std::nullopt);
  EXPECT_EQ(Get("first_contentful_paint_ms"), std::nullopt);
  EXPECT_EQ(Get("frames.presented"), 0);
}

TEST_F(Metrics, APaintCountsWhenItsFrameOrALaterOneIsOnTheScreen) {
  Frame(1, "changed", 5, 16);
  main.At(20).Mark(kLargestContent, {.id = 2}).Mark(kMainFrame, {.name = "contentful", .id = 2});
  Frame(3, "contentful", 36, 50);
  main.At(60).Mark(kLargestContent, {.id = 4});
  Frame(4, "contentful", 60, 66);
  Input(1, "click", 70, 70, 71);
  main.At(80).Mark(kLargestContent, {.id = 5});
  Frame(5, "contentful", 80, 83);
  EXPECT_EQ(Get("first_contentful_paint_ms"), 50);
  EXPECT_EQ(Get("largest_contentful_paint_ms"), 66);
  EXPECT_EQ(Get("frames.presented"), 4);
}

TEST_F(Metrics, BlockingTimeCountsFromTheFirstContentfulPaint) {
  LongTask(0, 90);
  Frame(1, "contentful", 95, 110);
  LongTask(100, 200);
  LongTask(200, 270);
  EXPECT_EQ(Get("total_blocking_time_ms"), 40 + 20);
  EXPECT_EQ(Get("long_tasks.count"), 3);
  EXPECT_EQ(Get("long_tasks.longest_ms"), 100);
}

TEST_F(Metrics, InpHasThreeParts) {
  Input(1, "mousedown", 100, 280, 281);
  Input(1, "click", 100, 281, 300);
  Frame(1, "changed", 305, 316);
  EXPECT_EQ(Get("inp_ms"), 216);
  EXPECT_EQ(Get("inp.input_delay_ms"), 180);
  EXPECT_EQ(Get("inp.processing_ms"), 20);
  EXPECT_EQ(Get("inp.presentation_delay_ms"), 16);
  EXPECT_EQ(Get("interactions.count"), 1);
  EXPECT_THAT(Summary(), HasSubstr("INP 216 ms (click): 180 ms waiting, 20.0 ms in listeners"));
}

TEST_F(Metrics, AnInputThatWantsNoFrameDoesNotWaitForALaterOne) {
  Input(1, "keydown", 10, 11, 13, "");
  Frame(1, "changed", 500, 516);
  EXPECT_EQ(Get("inp_ms"), 3);
}

TEST_F(Metrics, InpLeavesOutTheSlowestOfFifty) {
  for (int i = 1; i <= 50; ++i) Input(i, "keydown", i * 100, i * 100, i * 101, "");
  EXPECT_EQ(Get("inp_ms"), 49);
}

TEST_F(Metrics, StagesAddUpTheirWork) {
  main.Task("raster", 1).Begin(kJs, "script").At(1).End();
  main.Begin(kGui, "layout", 0, "forced by offsetWidth").At(3).End();
  main.Begin(kMicrotask, "many").At(4).End(500).Begin(kGui, "layout").At(8).End().End();
  compositor.Begin(kThreadWork, "raster").At(0.5).End();
  EXPECT_EQ(Get("stages.js_ms"), 1);
  EXPECT_EQ(Get("stages.layout_ms"), 6);
  EXPECT_EQ(Get("stages.raster_ms"), 0.5);
  EXPECT_EQ(Get("forced_layouts.count"), 1);
  EXPECT_EQ(Get("microtasks.count"), 500);
}

TEST_F(Metrics, AMeasureIsTheMedianOfItsRepeats) {
  for (const int64_t milliseconds : {9, 1, 2, 4}) {
    main.Mark(kMeasure, {.name = "list.sort", .count = milliseconds * 1'000'000});
  }
  std::ostringstream out;
  WriteMetrics(Build(), out);
  EXPECT_THAT(out.str(), HasSubstr("\"measure\": {\n    \"list.sort_ms\": 3.0\n"));
  EXPECT_THAT(out.str(), HasSubstr("\"inp_ms\": null"));
  EXPECT_THAT(out.str(), HasSubstr("\"presented\": 0\n"));
}

TEST_F(Metrics, TheSummaryNeedsOnlyMarks) {
  main.At(4).Mark(kLoad);
  for (const char* property : {"mask", "zoom", "mask"}) {
    main.Mark(kUnsupported, {.name = "CSS property", .detail = property});
  }
  Frame(1, "contentful", 10, 17);
  LongTask(20, 220);
  ui.At(250).Mark(kRunEnd, {.detail = "the page is quiet"});
  EXPECT_EQ(Summary(),
            "The run ended after 250 ms: the page is quiet.\n"
            "  loading      load at 4.00 ms, first contentful paint at 17.0 ms\n"
            "  frames       1 presented, 0 dropped\n"
            "  long tasks   1, of 200 ms (script), total blocking time 150 ms\n"
            "  unsupported  CSS property: mask, zoom\n");
}

}  // namespace
}  // namespace analysis
