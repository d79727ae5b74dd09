#pragma once

#include <cstddef>
#include <string_view>

#include "base/time.h"

namespace proto {
class Settings;
}

// What the two worlds share of the cost model.
namespace base {

constexpr Duration Scale(Duration duration, double factor) {
  return std::chrono::duration_cast<Duration>(duration * factor);
}

// How many times slower than this machine a process works.
double SlowdownOf(const proto::Settings& settings, std::string_view process_name);

// From sending a message until it arrives in the other process.
Duration MessageCost(const proto::Settings& settings, size_t bytes);

}  // namespace base
