#include "cli/outputs.h"

#include <filesystem>
#include <map>

#include "absl/strings/str_format.h"
#include "analysis/chrome_trace.h"
#include "analysis/metrics.h"
#include "base/exit_status.h"
#include "cli/files.h"
#include "cli/viewer_commands.h"
#include "proto/browser.pb.h"
#include "proto/viewer.pb.h"
#include "re2/re2.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

// Keeps an output from overwriting an input or another output.
class FileUses {
 public:
  void AddInput(const std::string& use, const std::optional<std::string>& path) {
    if (path) uses_.emplace(Identify(*path), use);
  }

  void AddOutput(const std::string& option, const std::optional<std::string>& path) {
    if (!path) return;
    if (path->empty()) throw BadInput(option, " needs a file name");
    CheckWritable(*path);
    std::error_code ignored;
    if (fs::is_other(*path, ignored)) return;  // A device or a pipe takes any number.
    if (const auto [other, is_new] = uses_.emplace(Identify(*path), option); !is_new) {
      throw BadInput(option, " would overwrite ", *path, ", which is also ", other->second);
    }
  }

 private:
  static fs::path Identify(const std::string& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  }

  std::map<fs::path, std::string> uses_;
};

bool IsFrameFileName(const std::string& name) {
  return RE2::FullMatch(name, R"(\d{4,}-\d+ms\.png)");
}

// Frames of an earlier run would pass for this one's, so they are removed.
void PrepareFilmstrip(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw BadInput("cannot make the folder ", folder, ": ", error.message());
  CheckWritable(fs::path(folder) / FrameFileName(1, {}));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (IsFrameFileName(entry.path().filename())) fs::remove(entry, error);
  }
}

void TryToWrite(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& write, proto::RunOutcome& outcome) {
  try {
    if (path) WriteOutput(*path, write);
  } catch (const BadInput& error) {
    AddOutputFailure(outcome, error.what());
  }
}

}  // namespace

std::string FrameFileName(int number, base::Duration time) {
  return absl::StrFormat("%04d-%.0fms.png", number, base::ToMilliseconds(time));
}

void PrepareOutputs(const RunArguments& arguments) {
  FileUses files;
  if (!arguments.page.empty()) files.AddInput("the page", arguments.page);
  for (const std::string& page : arguments.other_pages) files.AddInput("a page", page);
  files.AddInput("--actions", arguments.actions);
  files.AddInput("--replay", arguments.replay);
  files.AddInput("--routes", arguments.routes);
  files.AddOutput("--trace", arguments.trace);
  files.AddOutput("--metrics", arguments.metrics);
  files.AddOutput("--screenshot", arguments.screenshot);
  files.AddOutput("--report", arguments.report);
  if (arguments.filmstrip) PrepareFilmstrip(*arguments.filmstrip);
}

void WriteOutputs(const RunArguments& arguments, const analysis::Timeline& timeline,
                  const proto::Extras& frames, proto::RunOutcome& outcome) {
  TryToWrite(
      arguments.report, [&](std::ostream& out) { WriteReport(arguments, timeline, frames, out); },
      outcome);
  TryToWrite(
      arguments.trace, [&](std::ostream& out) { WriteChromeTrace(timeline, out); }, outcome);
  TryToWrite(
      arguments.metrics, [&](std::ostream& out) { WriteMetrics(timeline, out); }, outcome);
  if (arguments.screenshot && outcome.screenshot().empty()) {
    AddOutputFailure(outcome, "no screenshot could be taken for " + *arguments.screenshot);
  } else {
    TryToWrite(
        arguments.screenshot, [&](std::ostream& out) { out << outcome.screenshot(); }, outcome);
  }
}

void AddOutputFailure(proto::RunOutcome& outcome, const std::string& complaint) {
  outcome.add_complaints(complaint);
  outcome.set_exit_status(
      std::max(outcome.exit_status(), static_cast<int>(base::ExitStatus::kBadInput)));
}

}  // namespace cli
