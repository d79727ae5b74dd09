#include "cli/viewer_commands.h"

#include <unistd.h>

#include <cstring>
#include <sstream>

#include "analysis/chrome_trace.h"
#include "analysis/timeline.h"
#include "cli/plan.h"
#include "net/percent_encoding.h"
#include "viewer/files.h"
#include "viewer/program.h"
#include "viewer/recording.h"
#include "viewer/report.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

bool IsUrl(const std::string& page) { return page.find("://") != std::string::npos; }

fs::path RootOf(const RunArguments& run) {
  return run.root ? fs::canonical(*run.root) : fs::canonical(run.page).parent_path();
}

// The run's program, with its files named but not yet read.
proto::Program Describe(const RunArguments& run) {
  proto::Program program;
  program.add_pages(fs::absolute(run.page));
  for (const std::string& page : run.other_pages) {
    if (!IsUrl(page)) program.add_pages(fs::absolute(page));
  }
  if (run.actions) program.set_actions(fs::absolute(*run.actions));
  if (run.routes) program.set_routes(fs::absolute(*run.routes));
  program.set_loop(run.loop);
  program.set_time_limit(run.time_limit.value_or(""));
  program.set_seed(run.seed.value_or(""));
  for (const std::string_view assignment : ExpandSettings(run)) {
    const size_t equals = assignment.find('=');
    (*program.mutable_set())[std::string(base::Trim(assignment.substr(0, equals)))] =
        base::Trim(assignment.substr(equals + 1));
  }
  return program;
}

// A report is handed to others, so it holds no file that the page only mentions.
proto::Program SourcesOf(const RunArguments& run, const std::string& trace) {
  proto::Program program = Describe(run);
  viewer::LoadFiles(RootOf(run), program);
  auto& files = *program.mutable_files();
  const auto is_unused = [&](const proto::Program::File& file) {
    const std::string name = fs::path(file.name()).filename();
    return file.name() != program.actions() && file.name() != program.routes() &&
           trace.find("/" + name) == std::string::npos &&
           trace.find("/" + net::EncodePathSegment(name)) == std::string::npos;
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_unused), files.end());
  return program;
}

}  // namespace

void Serve(const ServeArguments& arguments) {
  const RunArguments& run = arguments.run;
  proto::ServeOptions options;
  options.set_host(arguments.host);
  if (arguments.port) options.set_port(*arguments.port);
  options.set_classroom(arguments.classroom);
  options.set_allow_network(arguments.allow_network);
  options.set_lessons(arguments.lessons.value_or(""));
  if (IsUrl(run.page)) throw BadInput("serve opens a file in its editor, and cannot open a URL");
  if (!run.page.empty()) {
    // These find whatever `run` would object to.
    MakeOptions(run);
    MakePlan(run);
    *options.mutable_page() = Describe(run);
    options.set_root(RootOf(run));
  } else if (run.root || run.actions || run.routes || !run.settings.empty() || run.node_loop()) {
    throw BadInput("--loop, --actions, --root, --routes and --set need a PAGE to apply to");
  }
  const fs::path server = viewer::ProgramFolder() / "browsersim-viewer";
  execl(server.c_str(), server.c_str(), viewer::ToJson(options).c_str(), nullptr);
  throw BadInput("cannot start ", server.string(), ": ", std::strerror(errno));
}

void WriteReport(const RunArguments& arguments, const analysis::Timeline& timeline,
                 proto::Extras extras, std::ostream& out) {
  std::ostringstream text;
  WriteChromeTrace(timeline, text);
  std::string trace = std::move(text).str();
  try {
    if (!arguments.page.empty() && !IsUrl(arguments.page))
      *extras.mutable_program() = SourcesOf(arguments, trace);
  } catch (const viewer::Problem& problem) {
    extras.add_complaints(problem.what());
  }
  try {
    out << viewer::MakeReport(viewer::MakeRecording(std::move(trace), extras));
  } catch (const viewer::Problem& problem) {
    throw BadInput(problem.what());
  }
}

}  // namespace cli
