#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "lab/search.h"

namespace lab {

// Where one outcome parts from another, and why.
struct Race {
  // The other outcome, and the first line that differs. Both count from 0.
  size_t against = 0;
  size_t line = 0;

  struct Task {
    std::string name;
    std::string place;
  };
  // The first ran first in this outcome, and the second in the other. There are none where the
  // page printed a time or a random number.
  std::optional<std::array<Task, 2>> tasks;
};

// Compares `outcome` with the one of `others` that it follows for longest.
Race FindRace(const Outcome& outcome, std::span<const Outcome* const> others);

}  // namespace lab
