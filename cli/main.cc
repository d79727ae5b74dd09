// The `browsersim` command: its command line.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "base/units.h"
#include "cli/calibrate_command.h"
#include "cli/commands.h"
#include "cli/explore_command.h"
#include "cli/viewer_commands.h"

namespace cli {
namespace {

constexpr size_t kHelpColumn = 28;

constexpr const char* kRunFooter = R"(
Standard output carries the page's console.log, info and debug lines, and nothing else.
Exit status: 0 ended normally, 1 uncaught error, 2 bad input, 3 crashed or hung.

Examples:
  browsersim run puzzle.js --explain
  browsersim run page.html --actions page.actions --trace trace.json --screenshot page.png
  browsersim run page.html --clock virtual --seed 1 --set network.rtt=80ms)";

CLI::Option* AddText(CLI::App& command, const std::string& name, const std::string& value_name,
                     std::optional<std::string>& value, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, help)
      ->type_name(value_name);
}

void AddPageOptions(CLI::App& command, RunArguments& run) {
  command.add_option("PAGE", run.page, "An .html, .js or .mjs file, or an http(s) URL")
      ->type_name("");
  command.add_option("MORE", run.other_pages, "More pages, each in a tab behind the first")
      ->type_name("");

  command.option_defaults()->group("The page");
  command.add_option("--loop", run.loop, "Whose event loop and globals a script gets")
      ->type_name("browser|node");
  AddText(command, "--actions", "FILE", run.actions, "Clicks, keys and faults to play, one a line");
  AddText(command, "--root", "DIR", run.root, "The folder to serve; by default, the page's own");
  AddText(command, "--routes", "FILE", run.routes, "Answers that stand in for the page's back end");
}

void AddSetOption(CLI::App& command, RunArguments& run) {
  command.add_option("--set", run.settings, "Change one of `browsersim settings`; repeatable")
      ->option_text("NAME=VALUE")
      ->allow_extra_args(false);
}

CLI::App& AddRunCommand(CLI::App& app, RunArguments& run) {
  CLI::App& command = *app.add_subcommand("run", "Run a page until it has nothing left to do");
  command.footer(kRunFooter);
  AddPageOptions(command, run);
  AddText(command, "--profile", "DIR", run.profile, "Keep localStorage there between runs");

  command.option_defaults()->group("The run");
  command.add_option("--clock", run.clock, "Real processes (default), or a simulation of them")
      ->type_name("real|virtual");
  AddText(command, "--seed", "N", run.seed,
          "Seed Math.random and jitter (0: none); a virtual run then repeats");
  AddText(command, "--for", "DURATION", run.time_limit, "End after this much page time, as in 2s");
  AddText(command, "--replay", "TRACE", run.replay, "Repeat the run that --trace recorded");
  command.add_flag("--watch", run.watch, "Run again whenever a file of the page is saved");
  command.add_flag("--keep-open", run.keep_open, "Print the process ids and stay until Ctrl-C");
  command.add_flag("--live", run.live, "Take actions on standard input, and print frames as JSON");
  AddSetOption(command, run);

  command.option_defaults()->group("Outputs");
  command.add_flag("--explain", run.explain, "Tell what ran, who queued it and how long it waited");
  AddText(command, "--trace", "FILE", run.trace, "Write a trace that Perfetto opens");
  AddText(command, "--metrics", "FILE", run.metrics, "Write frames, long tasks and INP as JSON");
  AddText(command, "--screenshot", "FILE.png", run.screenshot, "Write the last frame");
  AddText(command, "--filmstrip", "DIR", run.filmstrip,
          "Write every frame that changed the screen");
  AddText(command, "--report", "FILE.html", run.report, "Write the run as a page to step through");
  command.add_flag("--steps", run.steps, "Record each line, with its stack, in the trace");

  command.option_defaults()->group("Containers (docker-compose.yml sets these)");
  AddText(command, "--remote", "LIST", run.remote,
          "ROLE=HOST:PORT,... for renderer, network, gpu and plugin")
      ->envname("BROWSERSIM_REMOTE");
  AddText(command, "--token-file", "FILE", run.token_file, "The secret that those daemons ask for")
      ->envname("BROWSERSIM_TOKEN_FILE");
  return command;
}

CLI::App& AddExploreCommand(CLI::App& app, ExploreArguments& explore) {
  CLI::App& command = *app.add_subcommand("explore", "List the outputs that a page can print");
  AddPageOptions(command, explore.run);
  AddText(command, "--for", "DURATION", explore.run.time_limit, "End each run after this long");
  AddSetOption(command, explore.run);
  command.option_defaults()->group("The search");
  command.add_option("--runs", explore.runs, "How many runs to make (1000)")->type_name("N");
  command.add_option("--time-limit", explore.time_limit, "Stop sooner, after this long (10s)")
      ->type_name("DURATION");
  command.add_option("--jobs", explore.jobs, "Runs at a time (one for each core)")->type_name("N");
  command.add_flag("--expect-one", explore.expect_one, "Fail if there is more than one output");
  command.add_flag("--json", explore.json, "Print the outputs as JSON");
  return command;
}

CLI::App& AddCalibrateCommand(CLI::App& app, CalibrateArguments& calibrate) {
  CLI::App& command = *app.add_subcommand("calibrate", "Fit the cost.* settings to Chromium");
  command.add_option("--chromium", calibrate.chromium, "Instead of chromium-headless-shell")
      ->type_name("PROGRAM");
  command.add_flag("--native", calibrate.native, "Measure browsersim itself");
  AddText(command, "--out", "FILE", calibrate.out, "Also write the costs there, for --set @FILE");
  return command;
}

CLI::App& AddServeCommand(CLI::App& app, ServeArguments& serve) {
  CLI::App& command = *app.add_subcommand("serve", "Start the lecture viewer");
  command.add_option("PAGE", serve.run.page, "A file to open in the editor")->type_name("");
  AddText(command, "--lessons", "DIR", serve.lessons,
          "Your lessons, in place of the built-in ones");
  command.add_option("--port", serve.port, "By default 8417 if it is free; 0 for any")
      ->check(CLI::Range(0, UINT16_MAX))
      ->option_text("N");
  command.add_option("--host", serve.host, "Listen there, not on 127.0.0.1")->type_name("ADDRESS");
  command.add_flag("--classroom", serve.classroom, "Print a link for students too");
  command.add_flag("--allow-network", serve.allow_network, "Let programs reach real servers");

  command.option_defaults()->group("The page, as for run");
  command.add_option("--loop", serve.run.loop)->type_name("browser|node");
  AddText(command, "--actions", "FILE", serve.run.actions, "");
  AddText(command, "--root", "DIR", serve.run.root, "");
  AddText(command, "--routes", "FILE", serve.run.routes, "");
  AddSetOption(command, serve.run);
  return command;
}

// CLI11 would list all that it did not understand. The first is the cause, and often a slip.
void RejectExtras(const CLI::App& command) {
  std::vector<std::string> extras = command.remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  const std::string word = extras.front().substr(0, extras.front().find('='));
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  if (word.starts_with('-')) {
    throw BadInput("there is no option ", word, base::SuggestNearest(word, names));
  }
  if (command.get_parent()) {
    throw BadInput(extras.front(), " is one argument too many for `", command.get_name(), "`");
  }
  names.clear();
  for (const CLI::App* known : command.get_subcommands({})) names.push_back(known->get_name());
  if (word.find('.') != std::string::npos) {
    throw BadInput("a command is missing; did you mean `browsersim run ", extras.front(), "`?");
  }
  throw BadInput("there is no command \"", word, "\"", base::SuggestNearest(word, names));
}

base::ExitStatus Main(int argc, char** argv) {
  CLI::App app("A small real browser that shows how its processes and its event loop work.",
               "browsersim");
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.group("Commands");
  app.allow_extras();
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "browsersim " BROWSERSIM_VERSION);

  RunArguments run_arguments;
  const CLI::App& run = AddRunCommand(app, run_arguments);
  ExploreArguments explore_arguments;
  const CLI::App& explore = AddExploreCommand(app, explore_arguments);
  CalibrateArguments calibrate_arguments;
  const CLI::App& calibrate = AddCalibrateCommand(app, calibrate_arguments);
  ServeArguments serve_arguments;
  const CLI::App& serve = AddServeCommand(app, serve_arguments);
  const CLI::App& settings = *app.add_subcommand("settings", "List what --set can change");
  CLI::App& check = *app.add_subcommand("check", "Check a trace against the event loop's rules");
  std::string trace_path;
  check.add_option("TRACE", trace_path, "A file that --trace wrote")->type_name("")->required();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return base::ExitStatus::kOk;
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }
  RejectExtras(app);
  for (const CLI::App* command : app.get_subcommands()) RejectExtras(*command);

  if (run) Run(run_arguments);
  if (explore) Explore(explore_arguments);
  if (calibrate) return Calibrate(calibrate_arguments);
  if (serve) Serve(serve_arguments);
  if (settings) return ListSettings();
  if (check) return CheckTrace(trace_path);
  std::cerr << app.help();
  return base::ExitStatus::kBadInput;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  try {
    base::Exit(cli::Main(argc, argv));
  } catch (const cli::BadInput& error) {
    std::cerr << "browsersim: " << error.what() << '\n';
    base::Exit(base::ExitStatus::kBadInput);
  }
}
