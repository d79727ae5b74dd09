#include "viewer/program.h"

#include <set>

#include "absl/strings/str_replace.h"
#include "base/paths.h"
#include "re2/re2.h"
#include "viewer/files.h"

namespace viewer {
namespace {

namespace fs = std::filesystem;

// It stays under its folder, and is no hidden file and no option.
bool IsPlainName(const std::string& name) {
  static const RE2 kPlain(R"([^-./\\\pC][^/\\\pC]*(/[^./\\\pC][^/\\\pC]*)*)");
  return RE2::FullMatch(name, kPlain);
}

// What may be the names of files: text after a quote or bracket, and the words of unquoted
// attributes. Each ends where a query, a fragment or a template's ${...} starts.
std::set<std::string> Mentions(const std::string& text) {
  static const RE2 kQuoted(R"(["'`(]([^"'`()<>?#$\n]{1,200}))", RE2::Latin1);
  static const RE2 kUnquoted(R"(=([\w./%-]{1,200}))", RE2::Latin1);
  std::set<std::string> mentions;
  for (const RE2* pattern : {&kQuoted, &kUnquoted}) {
    std::string found;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, *pattern, &found);) {
      mentions.insert(absl::StrReplaceAll(found, {{"%20", " "}}));
    }
  }
  return mentions;
}

class Loader {
 public:
  Loader(const fs::path& root, proto::Program& program)
      : root_(fs::weakly_canonical(root)), program_(program) {}

  // Returns the name that the file has in the program.
  std::string Require(const std::string& given) {
    const fs::path path = fs::weakly_canonical(root_ / given);
    std::string name =
        base::IsInside(path, root_) ? path.lexically_relative(root_) : path.filename();
    Add(name, path);
    return name;
  }

  void FollowMentions() {
    for (int i = 0; i < program_.files_size(); ++i) {
      const fs::path folder = (root_ / program_.files(i).name()).parent_path();
      const fs::path page_folder = (root_ / program_.pages(0)).parent_path();
      for (const std::string& mention : Mentions(program_.files(i).data())) {
        // A module's addresses count from the module, and those of fetch from the page.
        for (const fs::path& from : std::set{folder, page_folder}) {
          Follow(mention.starts_with('/') ? root_ / mention.substr(1) : from / mention, from);
        }
      }
    }
  }

 private:
  void Follow(const fs::path& mentioned, const fs::path& from) {
    const fs::path path = mentioned.lexically_normal();
    for (const char* ending : {"", ".js", ".json"}) Offer(path.string() + ending);
    // As in `images/${name}.png`, which may mean any file there.
    if (path.has_filename() || base::IsInside(from, path.parent_path())) return;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) Offer(entry);
  }

  void Offer(const fs::path& path) {
    const std::string name = path.lexically_relative(root_);
    std::error_code error;
    if (IsPlainName(name) && fs::is_regular_file(path, error) &&
        base::IsInside(fs::canonical(path, error), root_)) {
      Add(name, path);
    }
  }

  void Add(const std::string& name, const fs::path& path) {
    if (!names_.insert(name).second) return;
    std::error_code error;
    size_ += fs::file_size(path, error);
    if (error) throw Problem("cannot read ", path.string(), ": ", error.message());
    if (size_ > kMaxProgramSize || program_.files_size() == kMaxProgramFiles) {
      throw Problem("with ", path.string(), " the page is too large for the viewer, which takes ",
                    kMaxProgramFiles, " files and ", kMaxProgramSize >> 20, " MiB");
    }
    proto::Program::File& file = *program_.add_files();
    file.set_name(name);
    file.set_data(ReadFile(path));
  }

  const fs::path root_;
  proto::Program& program_;
  std::set<std::string> names_;
  size_t size_ = 0;
};

}  // namespace

void LoadFiles(const fs::path& root, proto::Program& program) {
  if (program.pages().empty()) throw Problem("the program has no `pages`");
  Loader loader(root, program);
  for (std::string& page : *program.mutable_pages()) page = loader.Require(page);
  for (std::string* name : {program.mutable_actions(), program.mutable_routes()}) {
    if (!name->empty()) *name = loader.Require(*name);
  }
  loader.FollowMentions();
}

void SaveFiles(const proto::Program& program, const fs::path& root) {
  if (program.files_size() > kMaxProgramFiles) {
    throw Problem("a program may have ", kMaxProgramFiles, " files at most");
  }
  std::set<std::string> names;
  for (const proto::Program::File& file : program.files()) {
    if (!IsPlainName(file.name())) throw Problem("\"", file.name(), "\" cannot be a file's name");
    WriteFile(root / file.name(), file.data());
    names.insert(file.name());
  }
  const auto require = [&](const std::string& name) {
    if (!names.contains(name)) throw Problem("the program has no file \"", name, "\"");
  };
  std::ranges::for_each(program.pages(), require);
  if (!program.actions().empty()) require(program.actions());
  if (!program.routes().empty()) require(program.routes());
}

}  // namespace viewer
