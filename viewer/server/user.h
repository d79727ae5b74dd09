#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "viewer/server/command.h"

namespace viewer {

// The lecturer, or one student. A user has one thing running at a time, and a request can reach
// only that of the user who made it: runs have no names by which to ask for another's.
class User {
 public:
  // Whatever the user had running sees that its turn is over, and ends.
  uint64_t TakeTurn() { return ++turn_; }
  bool HasTurn(uint64_t turn) const { return turn == turn_; }

  // The command of the user's live session. Null when there is none.
  std::shared_ptr<Command> live() const { return live_.load().lock(); }
  void set_live(const std::shared_ptr<Command>& command) { live_ = command; }

 private:
  std::atomic<uint64_t> turn_ = 0;
  std::atomic<std::weak_ptr<Command>> live_;
};

}  // namespace viewer
