#pragma once

#include <atomic>
#include <semaphore>
#include <string>

#include "proto/viewer.pb.h"
#include "viewer/server/user.h"
#include "viewer/server/workspace.h"

namespace viewer {

// Runs users' programs, a few at a time and none for long. Each function blocks until its result
// is there, and throws Problem if there is none.
class Runner {
 public:
  explicit Runner(bool allow_network);

  // Returns the recording of a run on the virtual clock.
  std::string Run(User& user, proto::Program program);

  // Returns what `explore --json` printed.
  std::string Explore(User& user, proto::Program program);

  // Runs the page in real processes until the user ends it, and sends what `run --live` prints.
  // `send` returns whether anybody still listens.
  std::string Live(User& user, proto::Program program,
                   absl::FunctionRef<bool(std::string_view)> send);

 private:
  class Turn;

  const bool allow_network_;
  std::counting_semaphore<> places_;
  std::counting_semaphore<> live_places_;
  std::atomic<int> waiting_ = 0;
};

}  // namespace viewer
