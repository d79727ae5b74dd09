#include "lab/calibration.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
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

// Each frame rasters the viewport of 800 x 600 again.
constexpr double kTilesInFrame = 800.0 * 600 / (256 * 256);

std::string PageThatCalls(std::string_view call) {
  return base::StrCat("<!DOCTYPE html><body><script>", EmbeddedScript("calibration.js"), call,
                      "</script>");
}

// The durations of a trace's slices, in microseconds. A stage has other names in Chromium's trace
// than in ours, so each figure is the sum for those names that are there.
class Slices {
 public:
  using Names = std::initializer_list<const char*>;

  explicit Slices(const json& events) {
    for (const json& event : events) {
      // Chromium also tells the processor time, which a busy machine does not add to.
      if (event.contains("dur"))
        by_name_[event["name"]].push_back(event.value("tdur", event["dur"]));
    }
  }

  // The lower quartile: what the work takes when nothing disturbs it.
  double Usual(Names names) {
    return SumFor(names, [](std::vector<double>& durations) {
      std::ranges::sort(durations);
      return durations[durations.size() / 4];
    });
  }
  double Total(Names names) {
    return SumFor(names,
                  [](auto& durations) { return std::reduce(durations.begin(), durations.end()); });
  }
  double Count(Names names) {
    return SumFor(names, [](auto& durations) { return static_cast<double>(durations.size()); });
  }

 private:
  double SumFor(Names names, double (*figure)(std::vector<double>&)) {
    double sum = 0;
    for (const char* name : names) {
      if (const auto found = by_name_.find(name); found != by_name_.end())
        sum += figure(found->second);
    }
    return sum;
  }

  std::map<std::string, std::vector<double>> by_name_;
};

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
  Slices slices(file["traceEvents"]);
  const double frames = slices.Count({"Paint", "paint"});
  const std::map<std::string, double> microseconds = {
      {"paint", slices.Usual({"PrePaint", "Paint", "Layerize", "paint"}) / kDisplayItems},
      {"raster", slices.Total({"RasterTask", "raster"}) / std::max(frames, 1.0) / kTilesInFrame},
      {"compose", slices.Usual({"Display::DrawAndSwap", "compose"})}};
  for (const auto& [name, cost] : microseconds) {
    if (cost <= 0) return false;
    costs[name] = base::FromMilliseconds(cost / 1000);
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
