#include "renderer_proc/threads/event_trigger_thread.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace threads {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using Kind = UserInput::Kind;

TEST(InputQueue, MovesMergeIntoTheNewest) {
  InputQueue queue;
  EXPECT_TRUE(queue.Push({.kind = Kind::kMouseMove, .x = 1}));
  EXPECT_FALSE(queue.Push({.kind = Kind::kMouseMove, .x = 2}));
  EXPECT_TRUE(queue.NeedsFrame());
  EXPECT_THAT(queue.PopForTask(), IsEmpty());
  EXPECT_THAT(queue.PopForFrame(), ElementsAre(Field(&UserInput::x, 2)));
}

TEST(InputQueue, OneTaskTakesAllUpToTheLastDiscreteInput) {
  InputQueue queue;
  EXPECT_TRUE(queue.Push({.kind = Kind::kMouseDown}));
  for (const Kind kind : {Kind::kMouseMove, Kind::kMouseUp, Kind::kMouseMove}) {
    EXPECT_FALSE(queue.Push({.kind = kind}));
  }
  EXPECT_FALSE(queue.NeedsFrame());
  EXPECT_THAT(queue.PopForFrame(), IsEmpty());
  EXPECT_EQ(queue.PopForTask().size(), 3);
  EXPECT_TRUE(queue.NeedsFrame());
  EXPECT_TRUE(queue.Push({.kind = Kind::kKeyDown}));
}

TEST(InputQueue, WheelsAddUpButOneThatIsWaitedForStaysApart) {
  InputQueue queue;
  const UserInput::Answer answer = [](bool /*prevented*/) {};
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 1});
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 10, .answers = {answer}});
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 20, .answers = {answer}});
  const std::vector<UserInput> wheels = queue.PopForFrame();
  ASSERT_THAT(wheels,
              ElementsAre(Field(&UserInput::wheel_delta, 1), Field(&UserInput::wheel_delta, 30)));
  EXPECT_EQ(wheels[1].answers.size(), 2);
}

}  // namespace
}  // namespace threads
