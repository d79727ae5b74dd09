#include "base/simulated/world.h"

#include <gmock/gmock.h>

#include <thread>

#include "base/endpoint.h"
#include "base/settings.h"
#include "proto/renderer.pb.h"
#include "proto/trace.pb.h"

namespace base::simulated {
namespace {

using testing::ElementsAre;
using testing::Pair;

proto::RunOptions Options(std::optional<uint64_t> seed) {
  proto::RunOptions options;
  *options.mutable_settings() = DefaultSettings();
  options.mutable_settings()->mutable_cost()->set_thread_hop(Duration(10us).count());
  options.mutable_settings()->mutable_cost()->set_message(Duration(50us).count());
  options.set_record_work(true);
  if (seed) options.set_seed(*seed);
  return options;
}

// A world, and a log of what happened in it and when.
struct Scene {
  explicit Scene(std::optional<uint64_t> seed = 0) : world(Options(seed)) {}

  Duration elapsed() const { return clock.Now() - start; }
  Closure Note(const std::string& what) {
    return [this, what] { log.emplace_back(what, elapsed()); };
  }

  // Spins as a script does: it only ever polls, and only when asked to.
  void SpinUntil(const std::function<bool()>& done) {
    std::atomic<bool> asked = false;
    clock.SetPollRequester([&asked] { asked = true; });
    while (!done()) {
      if (asked.exchange(false)) clock.Poll();
    }
    clock.SetPollRequester(nullptr);
  }

  World world;
  Process& process = world.process(kBrowserProcess);
  Clock& clock = world.clock();
  TimePoint start = clock.Now();
  TaskRunner& runner = process.StartTaskRunner("runner");
  std::vector<std::pair<std::string, Duration>> log;
};

TEST(World, ClosuresRunInOrderOfMomentThenOfPosting) {
  Scene scene;
  scene.runner.PostAt(scene.start + 1h, "late", scene.Note("late"));
  scene.runner.Post("first", scene.Note("first"));
  scene.runner.Post("second", scene.Note("second"));
  EXPECT_FALSE(scene.process.activity().idle());
  scene.world.RunUntilIdle();
  EXPECT_THAT(scene.log, ElementsAre(Pair("first", 10us), Pair("second", 10us), Pair("late", 1h)));
  EXPECT_TRUE(scene.process.activity().idle());
}

TEST(World, AlarmRingsOnceAtItsLastMomentAndKeepsNothingAlive) {
  Scene scene;
  const auto alarm = scene.runner.MakeAlarm("alarm", scene.Note("rang"));
  const auto cancelled = scene.runner.MakeAlarm("cancelled", scene.Note("cancelled"));
  alarm->Set(scene.start + 1ms);
  alarm->Set(scene.start + 5ms);
  cancelled->Set(scene.start + 2ms);
  cancelled->Cancel();
  EXPECT_TRUE(scene.process.activity().idle());
  scene.world.RunFor(4ms);
  EXPECT_EQ(scene.elapsed(), 4ms);
  scene.world.RunUntilIdle();
  EXPECT_THAT(scene.log, ElementsAre(Pair("rang", 5ms)));
}

TEST(World, BusyRunnerDelaysItsOwnWorkAndNobodyElses) {
  Scene scene;
  TaskRunner& other = scene.process.StartTaskRunner("other");
  scene.runner.Post("work", [&] { scene.clock.Spend(5ms); });
  scene.runner.Post("behind", scene.Note("behind"));
  other.PostAt(scene.start + 1ms, "beside", scene.Note("beside"));
  scene.world.RunUntilIdle();
  EXPECT_THAT(scene.log, ElementsAre(Pair("beside", 1ms), Pair("behind", 5ms + 10us)));
}

TEST(World, OthersRunOnTimeWhileLoopThreadSpends) {
  Scene scene;
  scene.process.StartLoopThread("main", [&](Waiter&) {
    while (scene.elapsed() < 3ms) scene.clock.Spend(1us);
    scene.Note("main")();
  });
  scene.runner.PostAt(scene.start + 1ms, "timer", scene.Note("timer"));
  scene.world.RunUntilIdle();
  EXPECT_THAT(scene.log, ElementsAre(Pair("timer", 1ms), Pair("main", 3ms)));
}

TEST(World, TwoBusyLoopThreadsWorkSideBySideAndTimeNeverGoesBack) {
  Scene scene;
  std::vector<Duration> readings;
  for (const char* name : {"main", "worker"}) {
    scene.process.StartLoopThread(name, [&](Waiter&) {
      for (int i = 0; i < 10'000; ++i) {
        scene.clock.Spend(1us);
        readings.push_back(scene.elapsed());
      }
    });
  }
  scene.world.RunUntilIdle();
  EXPECT_EQ(readings.size(), 20'000);
  EXPECT_TRUE(std::ranges::is_sorted(readings));
  EXPECT_GE(readings.back(), 10ms);
  EXPECT_LE(readings.back(), 10ms + 200us);
}

TEST(World, WaitEndsAtWakeOrDeadlineAndRemembersAnEarlyWake) {
  Scene scene;
  Waiter& waiter = scene.process.StartLoopThread("main", [&](Waiter& self) {
    self.Wait();
    scene.Note("woken")();
    self.Wait(scene.start + 2ms);
    scene.Note("deadline")();
    self.Wake();
    self.Wait();
    scene.Note("at once")();
    self.Wait();
  });
  scene.runner.PostAt(scene.start + 1ms, "wake", [&] { waiter.Wake(); });
  scene.world.RunUntilIdle();
  EXPECT_THAT(scene.log,
              ElementsAre(Pair("woken", 1ms + 10us), Pair("deadline", 2ms), Pair("at once", 2ms)));
}

TEST(World, ThreadThatNeverSpendsStillLetsAnAlarmRing) {
  for (const std::optional<uint64_t> seed : {std::optional<uint64_t>(), {0}}) {
    Scene scene(seed);
    scene.runner.PostAt(scene.start + 5ms, "watchdog", scene.Note("watchdog"));
    scene.process.StartLoopThread(
        "main", [&](Waiter&) { scene.SpinUntil([&] { return !scene.log.empty(); }); });
    scene.world.RunUntilIdle();
    EXPECT_THAT(scene.log, ElementsAre(Pair("watchdog", 5ms)));
    EXPECT_EQ(scene.world.meter_report().measured_stretches, seed ? 1 : 0);
  }
}

TEST(World, ShortComputationIsChargedOnlyWithoutSeed) {
  auto time_taken = [](std::optional<uint64_t> seed) {
    Scene scene(seed);
    scene.process.StartLoopThread("main", [&](Waiter&) {
      scene.SpinUntil([end = std::clock() + CLOCKS_PER_SEC / 100] { return std::clock() > end; });
      scene.clock.Spend(1us);
    });
    scene.world.RunUntilIdle();
    return scene.elapsed();
  };
  EXPECT_EQ(time_taken(0), 11us);
  EXPECT_GT(time_taken(std::nullopt), 5ms);
}

TEST(World, SleepingWorldWakesForPostFromOutside) {
  Scene scene;
  const std::jthread outside([&] { scene.runner.Post("interrupt", scene.Note("interrupt")); });
  scene.world.RunOrSleepUntil([&] { return !scene.log.empty(); });
  EXPECT_EQ(scene.log.size(), 1);
}

// Sends numbered messages from the browser process to a renderer, then closes the channel.
std::string Converse(Scene& scene, int messages) {
  using Client = Endpoint<proto::BrowserToRenderer, proto::RendererToBrowser>;
  using Server = Endpoint<proto::RendererToBrowser, proto::BrowserToRenderer>;
  const ProcessId id = scene.world.Launch(RoleKind::kRenderer, {});
  Process& renderer = scene.world.process(id);
  TaskRunner& io = renderer.StartTaskRunner("io");
  std::optional<Server> server;
  renderer.OnChannel(Method::kRendererControl, io, [&](std::unique_ptr<Channel> channel) {
    server.emplace(renderer, std::move(channel));
    server->Listen(io,
                   {.on_message = [&](auto& message) { scene.Note(message.navigate().url())(); },
                    .on_closed = [&] { scene.Note("closed")(); }});
  });
  scene.process.OnChannel(Method::kRendererControl, scene.runner, [&](auto channel) {
    Client client(scene.process, std::move(channel));
    for (int i = 0; i < messages; ++i) {
      proto::BrowserToRenderer message;
      message.mutable_navigate()->set_url(std::to_string(i));
      client.Send("navigate", message);
    }
  });
  scene.world.Connect(Method::kRendererControl, kBrowserProcess, id);
  scene.world.RunUntilIdle();
  return scene.world.ReadTrace().SerializeAsString();
}

TEST(World, MessageCostsTheTripAndTheHopsAtEitherEnd) {
  Scene scene;
  Converse(scene, 1);
  EXPECT_THAT(scene.log, ElementsAre(Pair("0", 70us), Pair("closed", 70us)));
}

TEST(World, ProcessHearsNothingUntilItHasStarted) {
  Scene scene;
  scene.world.set_launch_time(8ms);
  Converse(scene, 1);
  EXPECT_THAT(scene.log, ElementsAre(Pair("0", 8ms), Pair("closed", 8ms)));
}

TEST(World, JitterKeepsOrderAndFollowsTheSeed) {
  Scene first(7);
  Scene again(7);
  Scene other(8);
  const std::string trace = Converse(first, 100);
  EXPECT_EQ(trace, Converse(again, 100));
  EXPECT_NE(trace, Converse(other, 100));
  ASSERT_EQ(first.log.size(), 101);
  for (int i = 0; i < 100; ++i) EXPECT_EQ(first.log[i].first, std::to_string(i));
}

}  // namespace
}  // namespace base::simulated
