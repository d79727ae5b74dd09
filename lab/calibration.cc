#include "lab/calibration.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "absl/strings/str_format.h"
#include "base/settings.h"
#include "base/strings.h"

namespace lab {

std::string_view EmbeddedScript(std::string_view file_name);

namespace {

using base::Duration;
using nlohmann::json;

// They fill the viewport, and each is a background and a text.
constexpr int kCells = 150;
constexpr int kDisplayItems = 2 * kCells;
constexpr int kFrames = 90;

struct Stage {
  const char* cost;
  // In Chromium's trace or in ours. The stage takes the sum of those that are there.
  std::vector<std::string> slices;
  int units = 1;
};

std::string PageThatCalls(std::string_view call) {
  return base::StrCat("<!DOCTYPE html><body><script>", EmbeddedScript("calibration.js"), call,
                      "</script>");
}

// The lower quartile: what the work takes when nothing else disturbs it.
Duration Usual(std::vector<double> microseconds) {
  const auto quartile = microseconds.begin() + std::ssize(microseconds) / 4;
  std::ranges::nth_element(microseconds, quartile);
  return base::FromMilliseconds(*quartile / 1000);
}

}  // namespace

std::string TimedPage() { return PageThatCalls("measure()"); }
std::string TracedPage() {
  return PageThatCalls(base::StrCat("drawFrames(", kCells, ", ", kFrames, ")"));
}

bool ReadLoggedCosts(std::string_view line, Costs& costs) {
  const size_t start = line.find("costs {");
  const size_t end = line.find("} end");
  if (start == std::string_view::npos || end == std::string_view::npos) return false;
  const size_t brace = line.find('{', start);
  const json logged = json::parse(line.substr(brace, end + 1 - brace));
  for (const auto& [name, milliseconds] : logged.items()) {
    costs[name] = base::FromMilliseconds(milliseconds);
  }
  return true;
}

bool ReadTracedCosts(std::istream& trace, Costs& costs) {
  const json file = json::parse(trace, nullptr, /*allow_exceptions=*/false);
  if (!file.contains("traceEvents")) return false;
  std::map<std::string, std::vector<double>> durations;
  for (const json& event : file["traceEvents"]) {
    // Chromium also tells the processor time, which a busy machine does not add to.
    if (event.contains("dur"))
      durations[event["name"]].push_back(event.value("tdur", event["dur"]));
  }
  for (const Stage& stage :
       {Stage{"paint", {"PrePaint", "Paint", "Layerize", "paint"}, kDisplayItems},
        Stage{"raster", {"RasterTask", "raster"}},
        Stage{"compose", {"Display::DrawAndSwap", "compose"}}}) {
    Duration sum = {};
    for (const std::string& slice : stage.slices) {
      if (durations.contains(slice)) sum += Usual(durations[slice]);
    }
    if (sum == Duration::zero()) return false;
    costs[stage.cost] = sum / stage.units;
  }
  return true;
}

void WriteProfile(const Costs& costs, std::ostream& out) {
  proto::Settings scratch;
  for (const auto& [name, cost] : costs) {
    std::string value;
    for (int64_t nanoseconds = std::max<int64_t>(cost.count(), 1);; nanoseconds *= 2) {
      value = nanoseconds < 1000
                  ? base::StrCat(nanoseconds, "ns")
                  : absl::StrFormat("%.1fus", static_cast<double>(nanoseconds) / 1000);
      if (base::ApplySetting(scratch, "cost." + name, value).ok()) break;
    }
    out << "cost." << name << '=' << value << '\n';
  }
}

}  // namespace lab
