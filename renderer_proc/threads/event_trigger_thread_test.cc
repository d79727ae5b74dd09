#include "renderer_proc/threads/event_trigger_thread.h"

#include <gtest/gtest.h>

namespace threads {
namespace {

using Kind = UserInput::Kind;

TEST(InputQueue, MovesMergeIntoTheNewest) {
  InputQueue queue;
  EXPECT_TRUE(queue.Push({.kind = Kind::kMouseMove, .x = 1}));
  EXPECT_FALSE(queue.Push({.kind = Kind::kMouseMove, .x = 2}));
  EXPECT_TRUE(queue.NeedsFrame());
  EXPECT_EQ(queue.PopContinuous().at(0).x, 2);
  EXPECT_FALSE(queue.Pop());
}

TEST(InputQueue, NothingMergesOrIsTakenAcrossADiscreteInput) {
  InputQueue queue;
  for (const Kind kind : {Kind::kMouseMove, Kind::kMouseDown, Kind::kMouseDown, Kind::kMouseMove}) {
    EXPECT_TRUE(queue.Push({.kind = kind}));
  }
  EXPECT_FALSE(queue.NeedsFrame());
  EXPECT_EQ(queue.PopContinuous().size(), 1);
  EXPECT_EQ(queue.PopContinuous().size(), 0);
  EXPECT_EQ(queue.Pop().value().kind, Kind::kMouseDown);
  EXPECT_EQ(queue.Pop().value().kind, Kind::kMouseDown);
  EXPECT_TRUE(queue.NeedsFrame());
}

TEST(InputQueue, WheelsAddUpButOneThatIsWaitedForStaysApart) {
  InputQueue queue;
  const UserInput::Answer answer = [](bool /*prevented*/) {};
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 1});
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 10, .answers = {answer}});
  queue.Push({.kind = Kind::kWheel, .wheel_delta = 20, .answers = {answer}});
  EXPECT_EQ(queue.Pop().value().wheel_delta, 1);
  const UserInput merged = queue.Pop().value();
  EXPECT_EQ(merged.wheel_delta, 30);
  EXPECT_EQ(merged.answers.size(), 2);
}

}  // namespace
}  // namespace threads
