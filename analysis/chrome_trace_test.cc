#include "analysis/chrome_trace.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "analysis/explain.h"
#include "analysis/invariants.h"
#include "analysis/metrics.h"
#include "analysis/summary.h"
#include "analysis/test_trace.h"

namespace analysis {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using trace::MarkKind;
using enum trace::Category;

std::string ToJson(const Timeline& timeline) {
  std::ostringstream out;
  WriteChromeTrace(timeline, out);
  return out.str();
}

absl::StatusOr<Timeline> FromJson(const std::string& text) {
  std::istringstream in(text);
  return ReadChromeTrace(in);
}

class ChromeTrace : public testing::Test, public TestTrace {
 protected:
  std::vector<json> EventsOf(const std::string& category) const {
    std::vector<json> events = json::parse(ToJson(Build()))["traceEvents"];
    std::erase_if(events, [&](const json& event) { return event["cat"] != category; });
    return events;
  }

  // Each as "PHASE THREAD ID".
  std::vector<std::string> Flows() const {
    std::vector<std::string> steps;
    for (const json& step : EventsOf("flow")) {
      const std::string thread = records.threads(step["tid"].get<int>() - 1).thread_name();
      steps.push_back(step["ph"].get<std::string>() + " " + thread + " " + step["id"].dump());
    }
    return steps;
  }
};

TEST_F(ChromeTrace, OneFlowLeadsFromTheBrowserToAClicksTask) {
  SendClick(5, 100);
  main.At(6).Task("click", 100).At(7).End();
  EXPECT_THAT(Flows(), ElementsAre("s ui 1", "t compositor 1", "t event-trigger 1", "f main 1"));
}

TEST_F(ChromeTrace, ATimerHasAFlowFromItsSetterAndOneFromTheTimerThread) {
  main.Schedule("setTimeout", 1, 10).Post("wake", 2);
  timer.At(10).Begin(kThreadWork, "wake", 2).Post("setTimeout", 1).End();
  main.At(11).Task("setTimeout", 1).End();
  EXPECT_THAT(Flows(), testing::IsSupersetOf({"s main 1", "f main 1", "s timer 2", "f main 2"}));
}

TEST_F(ChromeTrace, AWaitIsAnAsyncEventFromWhenTheTaskWasDue) {
  main.Schedule("setTimeout", 1, 10).At(30).Task("setTimeout", 1).End();
  const std::vector<json> wait = EventsOf("wait");
  ASSERT_EQ(wait.size(), 2);
  EXPECT_EQ(wait[0]["ph"], "b");
  EXPECT_EQ(wait[0]["ts"], 10'000);
  EXPECT_EQ(wait[1]["ts"], 30'000);
  EXPECT_EQ(wait[0]["id"], wait[1]["id"]);
}

TEST_F(ChromeTrace, PhasesLieInsideTheirRequest) {
  const auto since = TestThread::Moment(1);
  network.At(3).Mark(MarkKind::kNetworkPhase, {.name = "waiting", .id = 7, .other_time = since});
  network.Mark(MarkKind::kRequestDone, {.detail = "/a", .id = 7, .other_time = since});
  std::vector<std::string> edges;
  for (const json& edge : EventsOf("request")) {
    edges.push_back(edge["ph"].get<std::string>() + " " + edge["name"].get<std::string>());
  }
  EXPECT_THAT(edges, ElementsAre("b /a", "b waiting", "e waiting", "e /a"));
}

TEST_F(ChromeTrace, WorkOfAKilledProcessLastsUntilItDied) {
  main.At(1).Task("endless", 1);
  ui.At(5).Mark(MarkKind::kProcessGone, {.id = kRenderer}).At(9).Mark(MarkKind::kRunEnd);
  const json task = EventsOf("task").at(0);
  EXPECT_EQ(task["dur"], 4000);
  EXPECT_EQ(task["args"]["unfinished"], 1);
}

TEST_F(ChromeTrace, AMessageHandlerGoesByTheNameOfItsMessage) {
  SendClick(5, 100);
  EXPECT_EQ(EventsOf("rpc").at(0)["name"], "input");
}

TEST_F(ChromeTrace, PageTextMayBeAnyBytes) {
  main.Log(std::string_view("\"\\\n\0\xff 中", 9));
  EXPECT_EQ(EventsOf("mark").at(1)["args"]["detail"], std::string("\"\\\n\0\uFFFD 中", 11));
}

TEST_F(ChromeTrace, EndsAndStartsAgreeExactlyAsDoubles) {
  for (int i = 1; i < 200; ++i) main.Begin(kJs, "a").At(i * 1.000337).End();
  const std::vector<json> events = EventsOf("js");
  for (size_t i = 1; i < events.size(); ++i) {
    EXPECT_EQ(events[i - 1]["ts"].get<double>() + events[i - 1]["dur"].get<double>(),
              events[i]["ts"].get<double>());
  }
}

TEST(ReadChromeTrace, SaysWhatIsWrongWithAFile) {
  const auto error = [](const std::string& text) {
    return std::string(FromJson(text).status().message());
  };
  EXPECT_THAT(error("{\n,"), HasSubstr("not JSON: parse error at line 2"));
  EXPECT_EQ(error("[]"), "not a trace that browsersim wrote");
  EXPECT_EQ(error(R"({"traceEvents": []})"), "not a trace that browsersim wrote");
  EXPECT_THAT(error(R"({"otherData": {"format": 9}, "traceEvents": []})"), HasSubstr("format 9"));
  EXPECT_EQ(error(R"({"traceEvents": [{"ph": "s"}, {"ph": "X"}]})"),
            "traceEvents[1]: key 'ts' not found");
}

// What a broken or hostile renderer might write.
Timeline RandomTimeline(std::mt19937& random) {
  using proto::Record;
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  constexpr std::array kTexts = {"", "layout", "forced", "frame", "contentful", "\x1b[2J"};
  TestTrace trace;
  for (proto::ThreadRecords& thread : *trace.records.mutable_threads()) {
    for (int i = 0; i < 30; ++i) {
      Record& record = *thread.add_records();
      record.set_kind(static_cast<Record::Kind>(below(Record::Kind_ARRAYSIZE + 1)));
      record.set_category(static_cast<Record::Category>(below(Record::Category_ARRAYSIZE + 1)));
      record.set_mark(static_cast<Record::Mark>(below(Record::Mark_ARRAYSIZE + 1)));
      record.set_time(TestThread::Time(below(4) + (i >> 2)));
      record.set_other_time(TestThread::Time(1 + below(9)));
      record.set_id(below(6));
      record.set_count(below(3) - 1);
      record.set_name(kTexts.at(below(kTexts.size())));
      record.set_detail(kTexts.at(below(kTexts.size())));
    }
  }
  return trace.Build();
}

TEST(AnyRecords, SurviveTheRoundTripAndEveryOutput) {
  for (unsigned seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Timeline timeline = RandomTimeline(random);
    const std::string text = ToJson(timeline);
    const Timeline read = FromJson(text).value();
    EXPECT_EQ(ToJson(read), text);
    EXPECT_EQ(CheckInvariants(read), CheckInvariants(timeline));

    std::ostringstream out;
    Explain(timeline, {}, out);
    WriteSummary(timeline, {}, out);
    WriteMetrics(timeline, out);
    EXPECT_EQ(out.str().find('\x1b'), std::string::npos);
  }
}

}  // namespace
}  // namespace analysis
