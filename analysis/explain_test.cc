#include "analysis/explain.h"

#include <gmock/gmock.h>

#include <sstream>

#include "analysis/test_trace.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using testing::HasSubstr;
using testing::Not;
using enum trace::Category;

class Explanation : public testing::Test, public TestTrace {
 protected:
  std::string Text(const Terminal& terminal = {}) const {
    std::ostringstream out;
    Explain(Build(), terminal, out);
    return out.str();
  }
};

TEST_F(Explanation, SaysWhoQueuedATaskAndWhatItWaitedBehind) {
  main.Task("script", 1).Schedule("setTimeout", 2, 10).At(200).End();
  timer.At(10).Post("setTimeout", 2);
  SendClick(50, 100);
  main.Enqueue("timer", 2).Task("click", 100).At(201).End().Begin(kTask, "setTimeout", 2).End();

  const std::string text = Text();
  EXPECT_THAT(text, HasSubstr("browser ui → renderer compositor → event-trigger → main"));
  EXPECT_THAT(text, HasSubstr("waited       150 ms behind task 1 (script)"));
  EXPECT_THAT(text, HasSubstr("ahead of     task 3 (setTimeout)"));
  EXPECT_THAT(text, HasSubstr("set by       task 1 (script)  due at 10.00 ms"));
  EXPECT_THAT(text, HasSubstr("queued by    renderer timer → main"));
  EXPECT_THAT(text, HasSubstr("191 ms behind 2 tasks, mostly task 1 (script)"));
}

TEST_F(Explanation, SaysWhereEachMicrotaskWasQueuedAndEachLinePrinted) {
  main.Task("a", 1).Begin(kJs, "script").Post("microtask", 2).Log("first").End();
  main.Begin(kMicrotask, "then", 2, "a.js:7").Begin(kJs, "then").Log("second").End().End().End();
  const std::string text = Text();
  EXPECT_THAT(text, HasSubstr("queues         microtask 1 (then)  a.js:7\n"));
  EXPECT_THAT(text, testing::ContainsRegex("task 1 +first +script\n"));
  EXPECT_THAT(text, testing::ContainsRegex("task 1 +second +microtask 1 \\(then\\)\n"));
}

TEST_F(Explanation, TellsEachOfTenTimers) {
  for (int i = 1; i <= 10; ++i)
    main.At(i).Task("setTimeout", i).Log(base::StrCat("tick ", i)).End();
  for (int i = 1; i <= 10; ++i) EXPECT_THAT(Text(), HasSubstr(base::StrCat("> tick ", i, "\n")));
}

TEST_F(Explanation, FoldsTenTasksThatPrintNothing) {
  for (int i = 1; i <= 10; ++i) main.At(i).Task("rendering", i).End();
  EXPECT_THAT(Text(), HasSubstr("6 more tasks"));
}

TEST_F(Explanation, FoldsALongRepeatButNotWhatStandsOutInIt) {
  for (int i = 1; i <= 1000; ++i) {
    main.At(i).Task("setTimeout", i).Log(i == 500 ? "halfway" : base::StrCat("tick ", i)).End();
  }
  const std::string text = Text();
  EXPECT_THAT(text, HasSubstr("495 more tasks"));
  EXPECT_THAT(text, HasSubstr("> tick 4 … tick 498"));
  EXPECT_THAT(text, HasSubstr("> halfway"));
  EXPECT_THAT(text, HasSubstr("> tick 1000\n"));
  EXPECT_LT(std::ranges::count(text, '\n'), 50);
}

TEST_F(Explanation, FoldsLayoutThrashingInsideATask) {
  main.Task("script", 1);
  for (int i = 1; i <= 100; ++i) {
    main.Begin(kJs, "script").End().Begin(kGui, "layout", 0, "forced at a.js:3").At(i).End();
  }
  main.End();
  EXPECT_THAT(Text(), HasSubstr("96 forced layouts"));
}

TEST_F(Explanation, PageTextCannotSteerTheTerminal) {
  main.Task("\x1b]0;x\a", 1).Log("a\x1b[2Jb\rc\xc2\x9b\xff\u202Ed\u202C").End();
  EXPECT_THAT(Text(), HasSubstr(R"(> a\x1b[2Jb\x0dc\u009b\xff\u202ed)"));
  EXPECT_THAT(Text(), Not(HasSubstr("\x1b")));
  EXPECT_THAT(Text({.colour = true}), HasSubstr("\x1b[32m> a\\x1b"));
}

TEST_F(Explanation, DurationsLineUpWhateverTheText) {
  main.Task("点击按钮", 1).Begin(kJs, std::string(300, 'x')).At(1).End().End();
  const std::string text = Text({.columns = 80});
  int durations = 0;
  for (const std::string_view line : base::Split(text, '\n')) {
    if (!line.ends_with("1.00 ms")) continue;
    ++durations;
    EXPECT_EQ(Width(line), 79) << line;
  }
  EXPECT_EQ(durations, 2);
}

}  // namespace
}  // namespace analysis
