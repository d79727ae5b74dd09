#include "cli/changed_code.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>

#include "analysis/text.h"
#include "base/paths.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "net/percent_encoding.h"
#include "net/url.h"
#include "proto/browser.pb.h"
#include "proto/replay.pb.h"
#include "proto/settings.pb.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kCodeExtensions = {".html", ".htm", ".js", ".mjs", ".cjs", ".css"};
constexpr size_t kShownBefore = 30;
constexpr int kShownWidth = 80;

struct File {
  fs::path root;
  fs::path path;
  std::string text;
  // Not from a route, and read to its end.
  bool is_from_disk = false;
  bool is_whole = false;
};

// The files that a run read, in that order.
class Files {
 public:
  Files(const proto::RunPlan& recorded, const proto::RunPlan& given)
      : recorded_(recorded), given_(given) {}

  void Add(const proto::Answer& answer) {
    if (!answer.path().empty()) return AddRead(answer);
    if (!answer.url().empty()) return StartLoad(answer);
    File* file = loads_[answer.load()];
    proto::NetworkToRenderer part;
    if (!file || !part.ParseFromString(answer.part())) return;
    if (part.has_head()) {
      file->is_from_disk =
          part.head().status() == 200 && !part.head().redirected() &&
          std::ranges::count(part.head().headers(), "ETag", &proto::Header::name) > 0;
    }
    file->text += part.body_chunk();
    file->is_whole = part.has_end() && part.end().error().empty();
  }

  const std::deque<File>& all() const { return all_; }

 private:
  void AddRead(const proto::Answer& answer) {
    proto::FileResult result;
    if (!result.ParseFromString(answer.file_result()) || result.error() != 0) return;
    const fs::path relative =
        fs::path(answer.path()).lexically_relative(fs::path(recorded_.urls(0)).parent_path());
    all_.push_back({given_.file_root(), fs::path(given_.urls(0)).parent_path() / relative,
                    result.contents(), true, true});
  }

  void StartLoad(const proto::Answer& answer) {
    loads_[answer.load()] = nullptr;
    const std::optional<net::Url> url = net::Url::Parse(answer.url());
    for (const proto::ServeLocalPages::Site& site : given_.local_pages().sites()) {
      if (!url || answer.method() != "GET" || url->origin() != site.origin()) continue;
      std::string path = site.root() + net::PercentDecode(url->pathname());
      if (path.ends_with('/')) path += "index.html";
      loads_[answer.load()] = &all_.emplace_back(File{site.root(), path});
    }
  }

  const proto::RunPlan& recorded_;
  const proto::RunPlan& given_;
  std::deque<File> all_;
  std::map<uint64_t, File*> loads_;
};

std::string LineAround(std::string_view text, size_t line_start, size_t at) {
  if (line_start >= text.size()) return "(the end of the file)";
  const size_t start = std::max(line_start, at - std::min(at, kShownBefore));
  const std::string_view line = text.substr(start, text.find('\n', start) - start);
  return analysis::Clip(analysis::Printable(line), kShownWidth);
}

std::optional<std::string> Compare(const File& file) {
  const std::string extension = base::ToLower(file.path.extension().string());
  std::error_code error;
  const fs::path path = fs::weakly_canonical(file.path, error);
  if (!file.is_from_disk || !file.is_whole || !std::ranges::count(kCodeExtensions, extension) ||
      !base::IsInside(path, file.root)) {
    return std::nullopt;
  }
  const std::string name = analysis::Printable(fs::proximate(path, error).string());
  if (!fs::is_regular_file(path, error)) return name + " is gone.";
  const std::string now = ReadInput(path);
  if (now == file.text) return std::nullopt;
  const std::string_view same(now.begin(), std::ranges::mismatch(now, file.text).in1);
  const size_t line_start = same.rfind('\n') + 1;
  return base::StrCat("The first difference is at ", name, ":", std::ranges::count(same, '\n') + 1,
                      "\n  was: ", LineAround(file.text, line_start, same.size()),
                      "\n  now: ", LineAround(now, line_start, same.size()));
}

}  // namespace

std::optional<std::string> FindChangedCode(const proto::RunOptions& replay,
                                           const proto::RunPlan& recorded,
                                           const proto::RunPlan& given) {
  Files files(recorded, given);
  for (const auto& [name, bytes] : replay.replay().tapes()) {
    proto::Tape tape;
    if (!tape.ParseFromString(bytes)) continue;
    for (const std::string& text : tape.texts()) {
      if (proto::Answer answer; answer.ParseFromString(text)) files.Add(answer);
    }
  }
  for (const File& file : files.all()) {
    if (std::optional<std::string> change = Compare(file)) return change;
  }
  return std::nullopt;
}

}  // namespace cli
