#include "viewer/server/toml_files.h"

#include <toml++/toml.h>

#include <set>

#include "absl/strings/str_join.h"
#include "base/units.h"
#include "viewer/files.h"
#include "viewer/program.h"

namespace viewer {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Texts = google::protobuf::Map<std::string, std::string>;

constexpr int kLessonFormat = 1;

[[noreturn]] void Reject(const toml::source_region& where, std::string_view cause) {
  throw Problem(where.path ? *where.path : "", ":", where.begin.line, ": ", cause);
}

toml::table Parse(std::string_view text, const std::string& name) {
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    Reject(error.source(), error.description());
  }
}

void CheckKeys(const toml::table& table, const Words& known) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(known, key.str()) > 0) continue;
    Reject(key.source(), base::StrCat("there is no key `", key.str(), "`",
                                      base::SuggestNearest(key.str(), known)));
  }
}

// A number counts as text, as in `seed = 1`.
std::string TextOf(const toml::node& node) {
  if (node.is_number()) return base::StrCat(*node.value<double>());
  if (!node.is_string()) Reject(node.source(), "this must be text in quotes");
  return *node.value<std::string>();
}

std::string Text(const toml::table& table, std::string_view key, const Words& choices = {}) {
  const toml::node* node = table.get(key);
  if (!node) return {};
  std::string text = TextOf(*node);
  if (!choices.empty() && std::ranges::count(choices, text) == 0) {
    Reject(node->source(), base::StrCat("`", key, "` is one of: ", absl::StrJoin(choices, ", ")));
  }
  return text;
}

// Plain text serves for every language.
void ReadTexts(const toml::table& table, std::string_view key, Texts& texts) {
  const toml::node* node = table.get(key);
  if (!node) return;
  if (!node->is_table()) return void(texts["en"] = TextOf(*node));
  CheckKeys(*node->as_table(), {"en", "zh"});
  for (const auto& [language, text] : *node->as_table()) {
    texts[std::string(language.str())] = TextOf(text);
  }
}

// `network.rtt = "80ms"` is a table in TOML, and means the same as with its name in quotes.
void ReadSettings(const toml::node& node, const std::string& name, Texts& settings) {
  if (!node.is_table()) return void(settings[name] = TextOf(node));
  for (const auto& [key, value] : *node.as_table()) {
    ReadSettings(value, base::StrCat(name, name.empty() ? "" : ".", key.str()), settings);
  }
}

void ReadRun(const toml::table& table, const fs::path& folder, proto::Lesson::Run& run) {
  CheckKeys(table, {"label", "question", "answer", "view", "step", "pages", "actions", "routes",
                    "loop", "set", "for", "seed", "claims"});
  ReadTexts(table, "label", *run.mutable_label());
  ReadTexts(table, "question", *run.mutable_question());
  ReadTexts(table, "answer", *run.mutable_answer());
  run.set_view(Text(table, "view", {"steps", "architecture", "timeline"}));
  run.set_step(Text(table, "step", {"line", "call", "microtask", "task", "frame", "message"}));

  proto::Program& program = *run.mutable_program();
  const toml::array* pages = table["pages"].as_array();
  if (!pages) Reject(table.source(), R"(a run needs its pages, as in pages = ["main.js"])");
  for (const toml::node& page : *pages) program.add_pages(TextOf(page));
  program.set_actions(Text(table, "actions"));
  program.set_routes(Text(table, "routes"));
  program.set_loop(Text(table, "loop", {"browser", "node"}));
  program.set_time_limit(Text(table, "for"));
  program.set_seed(Text(table, "seed"));
  if (const toml::node* set = table.get("set")) ReadSettings(*set, "", *program.mutable_set());
  try {
    LoadFiles(folder, program);
  } catch (const Problem& problem) {
    Reject(table.source(), problem.what());
  }
}

proto::Lesson ReadLesson(const fs::path& file) {
  const toml::table table = Parse(ReadFile(file), file);
  if (table["format"].value_or(kLessonFormat) != kLessonFormat) {
    Reject(table["format"].node()->source(),
           base::StrCat("this browsersim reads lessons of format ", kLessonFormat));
  }
  CheckKeys(table, {"format", "title", "text", "run"});
  proto::Lesson lesson;
  lesson.set_id(file.parent_path().filename());
  ReadTexts(table, "title", *lesson.mutable_title());
  ReadTexts(table, "text", *lesson.mutable_text());
  if (lesson.title().empty()) Reject(table.source(), "a lesson needs a `title`");
  if (!table["run"].is_array_of_tables()) Reject(table.source(), "a lesson needs a [[run]]");
  for (const toml::node& run : *table["run"].as_array()) {
    ReadRun(*run.as_table(), file.parent_path(), *lesson.add_run());
  }
  return lesson;
}

}  // namespace

void AddLessons(const fs::path& folder, proto::Welcome& welcome) {
  std::error_code error;
  std::set<fs::path> folders(fs::directory_iterator(folder, error), {});
  folders.insert(folder);
  std::erase_if(folders, [](const fs::path& path) {
    std::error_code ignored;
    return !fs::exists(path / "lesson.toml", ignored);
  });
  if (error) {
    welcome.add_problems(base::StrCat("cannot read ", folder.string(), ": ", error.message()));
  } else if (folders.empty()) {
    welcome.add_problems(folder.string() + " has no folder with a lesson.toml");
  }
  for (const fs::path& lesson : folders) {
    try {
      proto::Lesson read = ReadLesson(lesson / "lesson.toml");
      *welcome.add_lessons() = std::move(read);
    } catch (const Problem& problem) {
      welcome.add_problems(problem.what());
    }
  }
}

std::vector<std::string> FilesOfRoutes(const std::string& text, const std::string& name) {
  std::vector<std::string> files;
  const toml::table table = Parse(text, name);
  // `run` rejects a file of any other shape.
  if (!table["route"].is_array_of_tables()) return files;
  for (const toml::node& route : *table["route"].as_array()) {
    if (route.as_table()->contains("file")) files.push_back(Text(*route.as_table(), "file"));
  }
  return files;
}

}  // namespace viewer
