#include "viewer/server/workspace.h"

#include <unistd.h>

#include "absl/strings/str_join.h"
#include "base/paths.h"
#include "base/settings.h"
#include "re2/re2.h"
#include "viewer/program.h"
#include "viewer/recording.h"
#include "viewer/server/toml_files.h"

namespace viewer {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxPages = 4;
constexpr int kMaxPixels = 1920 * 1080;
constexpr std::array kLimits = {"renderer.memory_limit=512MiB", "trace.limit=16MiB"};

void CheckSettings(const proto::Program& program) {
  proto::Settings settings = base::DefaultSettings();
  for (const auto& [name, value] : program.set()) {
    const absl::Status status = base::ApplySetting(settings, name, value);
    if (!status.ok()) throw Problem(base::FromAbsl(status.message()));
    if (!MayBeSet(name)) throw Problem(name, " cannot be set in the viewer");
  }
  if (settings.display().width() * settings.display().height() > kMaxPixels) {
    throw Problem("the viewer's display may have 1920 x 1080 pixels at most");
  }
}

// A route may answer with any file of the machine, as its author is usually the machine's owner.
void CheckRoutes(const fs::path& root, const std::string& name) {
  for (const std::string& file : FilesOfRoutes(ReadFile(root / name), name)) {
    if (!base::IsInside(((root / name).parent_path() / file).lexically_normal(), root)) {
      throw Problem(name, ": ", file, " is not one of the program's files");
    }
  }
}

// Node's process.env would show the rest.
std::vector<std::string> Environment(bool is_node) {
  static const RE2 kHarmless("^(LANG|LC_ALL|TZ|LD_LIBRARY_PATH)=");
  static const RE2 kForPages("(?i)^((https?|all|no)_proxy|BROWSERSIM_(REMOTE|TOKEN_FILE))=");
  std::vector<std::string> kept;
  for (char** entry = environ; *entry; ++entry) {
    if (RE2::PartialMatch(*entry, kHarmless) ||
        (!is_node && RE2::PartialMatch(*entry, kForPages))) {
      kept.emplace_back(*entry);
    }
  }
  return kept;
}

}  // namespace

bool MayBeSet(std::string_view setting) {
  static const RE2 kAllowed(R"((scheduler|cpu|ipc|network|display|process|cost|parser|hang)\..*)");
  return RE2::FullMatch(std::string(setting), kAllowed) && setting != "network.real_servers";
}

Problem FailureOf(const Command& command) {
  const std::string complaints = absl::StrJoin(command.Complaints(), "\n");
  return Problem(complaints.empty() ? "the run ended with no result" : complaints);
}

Workspace::Workspace(proto::Program program, bool allow_network)
    : program_(std::move(program)), allow_network_(allow_network) {
  if (program_.pages().empty() || program_.pages_size() > kMaxPages) {
    throw Problem("a program needs from 1 to ", kMaxPages, " pages");
  }
  CheckSettings(program_);
  SaveFiles(program_, root());
  if (!program_.routes().empty()) CheckRoutes(root(), program_.routes());
}

std::shared_ptr<Command> Workspace::Start(std::string verb,
                                          const std::vector<std::string>& options) const {
  std::vector<std::string> arguments = {std::move(verb)};
  arguments.insert(arguments.end(), program_.pages().begin(), program_.pages().end());
  // With "=", no value can pass for an option.
  const auto add = [&arguments](const char* option, const std::string& value) {
    if (!value.empty()) arguments.push_back(base::StrCat(option, "=", value));
  };
  add("--root", ".");
  add("--loop", program_.loop());
  add("--routes", program_.routes());
  for (const auto& [name, value] : program_.set()) add("--set", base::StrCat(name, "=", value));
  for (const char* limit : kLimits) add("--set", limit);
  if (!allow_network_) add("--set", "network.real_servers=false");
  arguments.insert(arguments.end(), options.begin(), options.end());
  return std::make_shared<Command>(std::move(arguments), root(),
                                   Environment(program_.loop() == "node"));
}

std::vector<std::string> Workspace::RecordingOptions() const {
  std::vector<std::string> options = {"--trace", trace_path()};
  if (program_.loop() != "node") options.insert(options.end(), {"--filmstrip", frames_path()});
  return options;
}

void Workspace::AddSteps(absl::FunctionRef<bool()> may_go_on) const {
  const fs::path replayed = folder_.path() / "replayed.json";
  const auto command = Start("run", {"--replay", trace_path(), "--steps", "--trace", replayed});
  const bool ended = command->Follow([](auto) {}, may_go_on);
  if (ended && !command->Says("the replay parts") && fs::exists(replayed)) {
    fs::rename(replayed, trace_path());
  }
}

std::string Workspace::Recording(const Command& command, bool cut_off) const {
  std::string trace = fs::exists(trace_path()) ? ReadFile(trace_path()) : "";
  if (!trace.ends_with("]}\n")) throw FailureOf(command);
  proto::Extras extras;
  *extras.mutable_program() = program_;
  extras.set_cut_off(cut_off);
  for (std::string& complaint : command.Complaints()) extras.add_complaints(std::move(complaint));
  AddFrames(frames_path(), extras);
  return MakeRecording(std::move(trace), extras);
}

}  // namespace viewer
