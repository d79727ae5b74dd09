#include "renderer_proc/loop/scheduler.h"

#include <gmock/gmock.h>

#include <set>

namespace loop {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using Policy = Scheduler::Policy;
using enum TaskSource;

// Drives a scheduler with no thread: tasks are names, and time is a number.
class Driver {
 public:
  explicit Driver(Policy policy = Policy::kChromium, uint64_t seed = 0)
      : scheduler({.policy = policy,
                   .frame_interval = 16ms,
                   .frame_starvation = 100ms,
                   .input_deferral = 50ms,
                   .seed = seed},
                  now) {}

  uint64_t Add(TaskSource source, const char* name) { return Add(QueueOf(source), name); }
  uint64_t Add(QueueId queue, const char* name, bool was_delayed = false) {
    scheduler.Enqueue({.queue = queue, .name = name, .number = ++tasks_}, was_delayed);
    return tasks_;
  }

  // The name of the task that ran, or nothing.
  std::string RunOne(base::TimePoint next_timer = base::kNever) {
    const Scheduler::Choice choice = scheduler.TakeNext(now, next_timer);
    retry_at = choice.retry_at;
    if (!choice.task) return "";
    scheduler.DidRunTask(choice.source, now);
    return choice.task->name;
  }
  std::string RunAll() {
    std::string names;
    for (std::string name; !(name = RunOne()).empty();) names += (names.empty() ? "" : " ") + name;
    return names;
  }

  void Click() {
    Add(kUserInteraction, "click");
    scheduler.SetFramePending(true);
    scheduler.DidHandleDiscreteInput();
  }

  base::TimePoint now = base::TimePoint(1s);
  base::TimePoint retry_at;
  Scheduler scheduler;

 private:
  uint64_t tasks_ = 0;
};

TEST(Scheduler, InputGoesFirstThenTheOldestAndIdleWorkLast) {
  Driver driver;
  driver.Add(kIdle, "idle");
  driver.Add(kTimer, "timer");
  driver.Add(kNetworking, "response");
  driver.Add(kTimer, "timer");
  driver.Add(kUserInteraction, "key");
  EXPECT_EQ(driver.RunAll(), "key timer response timer idle");
}

TEST(Scheduler, ImmediateTaskWaitsForAtMostThreeDelayedOnes) {
  Driver driver;
  for (int i = 0; i < 5; ++i) driver.Add(QueueOf(kTimer), "late", true);
  driver.Add(kPostedMessage, "message");
  EXPECT_EQ(driver.RunAll(), "late late late message late late");
}

TEST(Scheduler, FrameWaitsItsTurnUntilItIsStarved) {
  for (const auto& [waited, order] :
       {std::pair(99ms, "timer frame"), std::pair(100ms, "frame timer")}) {
    Driver driver;
    driver.Add(kTimer, "timer");
    driver.Add(kRendering, "frame");
    driver.now += waited;
    EXPECT_EQ(driver.RunAll(), order);
  }
}

TEST(Scheduler, TasksWaitForTheFrameOfAClick) {
  Driver driver;
  driver.Add(kTimer, "timer");
  driver.Click();
  EXPECT_EQ(driver.RunAll(), "click");
  driver.Add(kRendering, "frame");
  EXPECT_EQ(driver.RunAll(), "frame timer");
}

TEST(Scheduler, TasksDoNotWaitForEverForTheFrameOfAClick) {
  Driver driver;
  driver.Add(kTimer, "timer");
  driver.Click();
  EXPECT_EQ(driver.RunAll(), "click");
  EXPECT_EQ(driver.retry_at, driver.now + 50ms);
  driver.now = driver.retry_at;
  EXPECT_EQ(driver.RunAll(), "timer");
}

TEST(Scheduler, TasksFollowTheirQueuesChangeOfPriority) {
  Driver driver;
  const QueueId queue = driver.scheduler.AddQueue(kPostedTask, "posted", Priority::kLow);
  driver.Add(queue, "first");
  driver.Add(queue, "second");
  driver.Add(kTimer, "timer");
  driver.Add(kTimer, "timer");
  EXPECT_EQ(driver.RunOne(), "timer");
  driver.scheduler.SetPriority(queue, Priority::kHigh);
  EXPECT_EQ(driver.RunAll(), "first second timer");
}

TEST(Scheduler, IdlePeriodEndsBeforeTheNextTimer) {
  Driver driver;
  driver.Add(kIdle, "first");
  driver.Add(kIdle, "second");
  EXPECT_EQ(driver.RunOne(driver.now + 20ms), "first");
  EXPECT_EQ(driver.scheduler.idle_deadline(), driver.now + 20ms);

  // One that is asked for during a period waits for the next.
  driver.Add(kIdle, "third");
  EXPECT_EQ(driver.RunAll(), "second");
  driver.now = driver.retry_at;
  EXPECT_EQ(driver.RunAll(), "third");
}

TEST(Scheduler, TextbookHasOneQueue) {
  Driver driver(Policy::kTextbook);
  for (int i = 0; i < 4; ++i) driver.Add(QueueOf(kTimer), "timer", true);
  driver.Add(kNetworking, "response");
  driver.Add(kUserInteraction, "click");
  EXPECT_EQ(driver.RunAll(), "timer timer timer timer response click");
}

TEST(Scheduler, StandardMakesEveryChoiceThatKeepsASourceInOrder) {
  std::set<std::string> orders;
  for (uint64_t seed = 0; seed < 50; ++seed) {
    Driver driver(Policy::kStandard, seed);
    driver.Add(kTimer, "a");
    driver.Add(QueueOf(kTimer), "b", true);
    driver.Add(kUserInteraction, "click");
    orders.insert(driver.RunAll());
  }
  EXPECT_THAT(orders, testing::ElementsAre("a b click", "a click b", "click a b"));
}

}  // namespace
}  // namespace loop
