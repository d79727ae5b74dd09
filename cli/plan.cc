#include "cli/plan.h"

#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "analysis/text.h"
#include "base/paths.h"
#include "base/settings.h"
#include "base/simulated/seed.h"
#include "base/units.h"
#include "browser_proc/action_parser.h"
#include "cli/files.h"
#include "net/percent_encoding.h"
#include "net/routes_file.h"
#include "net/url.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

template <typename Value>
Value ValueOf(absl::StatusOr<Value> parsed) {
  if (!parsed.ok()) throw BadInput(base::FromAbsl(parsed.status().message()));
  return std::move(*parsed);
}

// An absolute path with no symbolic link in it.
fs::path Resolve(const std::string& path) {
  std::error_code error;
  fs::path resolved = fs::canonical(path, error);
  if (error) throw BadInput("cannot read ", path, ": ", error.message());
  return resolved;
}

std::string PageAroundScript(std::string_view file_name, bool is_module) {
  // The "./" keeps a name with a colon from being read as a scheme.
  std::string source = base::StrCat("./", net::EncodePathSegment(file_name));
  absl::StrReplaceAll({{"&", "%26"}}, &source);
  return base::StrCat("<!DOCTYPE html><html><head></head><body><script ",
                      is_module ? "type=\"module\" " : "", "src=\"", source,
                      "\"></script></body></html>");
}

fs::path FindRoot(const RunArguments& arguments, const std::string& name) {
  const fs::path page = Resolve(name);
  if (!arguments.root) return page.parent_path();
  fs::path root = Resolve(*arguments.root);
  if (!fs::is_directory(root)) throw BadInput("--root ", *arguments.root, " is not a folder");
  if (!base::IsInside(page, root)) {
    throw BadInput(name, " is not inside --root ", *arguments.root);
  }
  return root;
}

std::string ExtensionOf(const std::string& path) {
  return base::ToLower(fs::path(path).extension().string());
}

// Each folder is served as a site of its own: http://localhost, then http://site2.localhost, ...
proto::ServeLocalPages::Site& SiteFor(const fs::path& root, proto::ServeLocalPages& pages) {
  for (proto::ServeLocalPages::Site& site : *pages.mutable_sites()) {
    if (site.root() == root) return site;
  }
  proto::ServeLocalPages::Site& site = *pages.add_sites();
  const int number = pages.sites_size();
  site.set_origin(number == 1 ? "http://localhost"
                              : base::StrCat("http://site", number, ".localhost"));
  site.set_root(root);
  return site;
}

// Serves the page's folder, as a static file server would.
void PlanLocalPage(const RunArguments& arguments, const std::string& name, proto::RunPlan& plan) {
  OpenInput(name);
  const std::string extension = ExtensionOf(name);
  if (extension == ".cjs") throw BadInput(name, " is for Node: add --loop node");
  const bool is_script = extension == ".js" || extension == ".mjs";
  if (!is_script && extension != ".html" && extension != ".htm") {
    throw BadInput(name, " is not a page: give an .html, .js or .mjs file");
  }
  const fs::path page = Resolve(name);
  const fs::path root = FindRoot(arguments, name);
  proto::ServeLocalPages::Site& site = SiteFor(root, *plan.mutable_local_pages());

  std::string path;
  for (const fs::path& segment : page.lexically_relative(root)) {
    base::StrAppend(path, "/", net::EncodePathSegment(segment.string()));
  }
  if (is_script) {
    path += ".html";
    (*site.mutable_made_pages())[path] =
        PageAroundScript(page.filename().string(), extension == ".mjs");
  }
  plan.add_urls(site.origin() + path);
}

void PlanNodeScript(const RunArguments& arguments, proto::RunPlan& plan) {
  if (arguments.actions || arguments.screenshot || arguments.filmstrip || arguments.profile) {
    throw BadInput("--loop node has no page for --actions, --screenshot, --filmstrip or --profile");
  }
  if (!arguments.other_pages.empty()) throw BadInput("--loop node runs one script, in no tab");
  OpenInput(arguments.page);
  if (const std::string extension = ExtensionOf(arguments.page);
      extension != ".js" && extension != ".cjs" && extension != ".mjs") {
    throw BadInput(arguments.page, " is not for --loop node: give a .js, .cjs or .mjs file");
  }
  plan.add_urls(Resolve(arguments.page));
  plan.set_file_root(FindRoot(arguments, arguments.page));
  plan.set_working_directory(Resolve("."));
}

void PlanPage(const RunArguments& arguments, const std::string& name, proto::RunPlan& plan) {
  if (name.empty()) throw BadInput("run needs a page, as in: browsersim run page.html");
  if (arguments.node_loop()) return PlanNodeScript(arguments, plan);
  if (name.find("://") == std::string::npos) return PlanLocalPage(arguments, name, plan);
  const std::optional<net::Url> url = net::Url::Parse(name);
  if (!url || !url->IsHttp()) throw BadInput(name, " is not a valid http(s) URL");
  plan.add_urls(url->href());
}

void PlanTabs(const RunArguments& arguments, proto::RunPlan& plan) {
  PlanPage(arguments, arguments.page, plan);
  for (const std::string& name : arguments.other_pages) PlanPage(arguments, name, plan);
  if (arguments.root && !arguments.node_loop() && plan.local_pages().sites().empty()) {
    throw BadInput("--root is for a local page, and ", arguments.page, " is a URL");
  }
}

void PlanRoutes(const std::string& path, proto::RunPlan& plan) {
  *plan.mutable_local_pages()->mutable_routes() = ValueOf(net::ParseRoutes(ReadInput(path), path));
}

void PlanActions(const std::string& path, proto::RunPlan& plan) {
  const std::vector<proto::Action> actions = ValueOf(browser::ParseActions(ReadInput(path), path));
  for (const proto::Action& action : actions) {
    if (std::cmp_less_equal(action.tab(), plan.urls_size())) continue;
    throw BadInput(action.place(), ": there is no tab ", action.tab(), "; the run has ",
                   plan.urls_size(), ", one for each PAGE");
  }
  plan.mutable_actions()->Assign(actions.begin(), actions.end());
}

}  // namespace

std::vector<std::string> ExpandSettings(const RunArguments& arguments) {
  std::vector<std::string> assignments;
  for (const std::string& given : arguments.settings) {
    if (!given.starts_with('@')) {
      if (given.find('=') == std::string::npos) {
        throw BadInput("--set takes NAME=VALUE, not \"", given, "\"");
      }
      assignments.push_back(given);
      continue;
    }
    const std::string text = ReadInput(given.substr(1));
    proto::Settings scratch;
    for (const std::string_view line : base::SettingLines(text)) {
      if (const absl::Status status = base::Assign(scratch, {&line, 1}); !status.ok()) {
        throw BadInput(given.substr(1), ":", std::count(text.data(), line.data(), '\n') + 1, ": ",
                       analysis::Printable(base::FromAbsl(status.message())));
      }
      assignments.emplace_back(line);
    }
  }
  return assignments;
}

proto::RunOptions MakeOptions(const RunArguments& arguments) {
  if (arguments.clock != "real" && !arguments.virtual_clock()) {
    throw BadInput("--clock takes real or virtual, not \"", arguments.clock, "\"");
  }
  if (arguments.loop != "browser" && !arguments.node_loop()) {
    throw BadInput("--loop takes browser or node, not \"", arguments.loop, "\"");
  }
  if (arguments.live && (arguments.virtual_clock() || arguments.node_loop())) {
    throw BadInput("--live is for a page on the real clock");
  }
  if (arguments.steps && !arguments.trace && !arguments.report) {
    throw BadInput("--steps adds to --trace or --report, so give one of those");
  }
  proto::RunOptions options;
  options.set_node_loop(arguments.node_loop());
  const std::vector<std::string> assignments = ExpandSettings(arguments);
  const auto settings =
      base::MakeSettings(std::vector<std::string_view>(assignments.begin(), assignments.end()),
                         arguments.virtual_clock());
  if (!settings.ok()) throw BadInput("--set: ", settings.status().message());
  *options.mutable_settings() = *settings;
  if (arguments.seed) {
    uint64_t seed = 0;
    if (!absl::SimpleAtoi(*arguments.seed, &seed)) {
      throw BadInput("--seed takes a whole number from 0, not \"", *arguments.seed, "\"");
    }
    base::simulated::Seed(seed).ApplyTo(options);
  }
  options.set_record_work(arguments.explain || arguments.trace || arguments.metrics ||
                          arguments.report);
  // Steps slow a script, which changes nothing in a run that repeats.
  const bool steps_are_free = arguments.virtual_clock() && arguments.seed;
  options.set_record_steps(arguments.steps || (arguments.report && steps_are_free));
  options.set_record_chance(arguments.trace.has_value());
  options.set_make_pixels(!arguments.virtual_clock() || arguments.screenshot ||
                          arguments.filmstrip || arguments.report);
  return options;
}

proto::RunPlan MakePlan(const RunArguments& arguments) {
  proto::RunPlan plan;
  PlanTabs(arguments, plan);
  if (arguments.routes) PlanRoutes(*arguments.routes, plan);
  if (arguments.actions) PlanActions(*arguments.actions, plan);
  if (arguments.time_limit) {
    const std::optional<base::Duration> limit = base::ParseDuration(*arguments.time_limit);
    if (!limit) {
      throw BadInput("--for takes a duration such as 500ms or 2s, not \"", *arguments.time_limit,
                     "\"");
    }
    plan.set_time_limit(limit->count());
  }
  plan.set_keep_open(arguments.keep_open || arguments.live);
  plan.set_take_screenshot(arguments.screenshot.has_value());
  plan.set_record_filmstrip(arguments.wants_frames());
  return plan;
}

std::optional<base::real::Daemons> FindDaemons(const RunArguments& arguments) {
  using base::RoleKind;
  if (!arguments.remote || arguments.virtual_clock()) return std::nullopt;
  if (!arguments.token_file) throw BadInput("--remote needs --token-file");
  base::real::Daemons daemons = {.token_file = *arguments.token_file};
  const std::vector<std::string_view> entries = base::Split(*arguments.remote, ',');
  constexpr std::array kRoles = {RoleKind::kRenderer, RoleKind::kNetwork, RoleKind::kGpu,
                                 RoleKind::kPlugin};
  for (const std::string_view entry : entries) {
    for (const RoleKind kind : kRoles) {
      const std::string prefix = base::StrCat(base::RoleName(kind), "=");
      if (entry.starts_with(prefix) && entry.find(':') != std::string_view::npos) {
        daemons.addresses[kind] = entry.substr(prefix.size());
      }
    }
  }
  if (entries.size() != kRoles.size() || daemons.addresses.size() != kRoles.size()) {
    throw BadInput(
        "--remote takes renderer=HOST:PORT,network=HOST:PORT,gpu=HOST:PORT,plugin=HOST:PORT, not "
        "\"",
        *arguments.remote, "\"");
  }
  return daemons;
}

}  // namespace cli
