#include "renderer_proc/loop/task.h"

#include <array>

namespace loop {

const char* NameOf(TaskSource source) {
  constexpr std::array<const char*, kTaskSourceCount> kNames = {"user interaction",
                                                                "rendering",
                                                                "timer",
                                                                "networking",
                                                                "parser",
                                                                "DOM manipulation",
                                                                "posted message",
                                                                "posted task",
                                                                "file reading",
                                                                "performance timeline",
                                                                "intersection observer",
                                                                "JavaScript engine",
                                                                "poll phase",
                                                                "check phase",
                                                                "idle"};
  return kNames[static_cast<size_t>(source)];
}

}  // namespace loop
