#pragma once

#include <array>
#include <string_view>

// What the writer and the reader of the JSON trace agree on.
namespace analysis::chrome_trace {

// Rises when a reader of the version before would misread a trace.
constexpr int kFormatVersion = 1;

// The `cat` of work, in the order of trace::Category.
constexpr std::array<std::string_view, 7> kWorkCategories = {"thread", "task", "microtask", "js",
                                                             "gui",    "rpc",  "step"};

// The `cat` of an instant, in the order of Event::Kind. Work is not an instant.
constexpr std::array<std::string_view, 6> kInstantCategories = {"",     "post",     "enqueue",
                                                                "drop", "schedule", "mark"};

}  // namespace analysis::chrome_trace
