#pragma once

#include "cli/arguments.h"

namespace cli {

struct ExploreArguments {
  RunArguments run;
  bool json = false;
  bool expect_one = false;
  int runs = 1000;
  std::string time_limit = "10s";
  // Zero for every core.
  int jobs = 0;
};

// Exits by itself, as `run` does.
[[noreturn]] void Explore(const ExploreArguments& arguments);

}  // namespace cli
