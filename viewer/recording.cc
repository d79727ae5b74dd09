#include "viewer/recording.h"

#include <map>
#include <ranges>

#include "re2/re2.h"
#include "viewer/files.h"

namespace viewer {

namespace fs = std::filesystem;

void AddFrames(const fs::path& folder, proto::Extras& extras) {
  static const RE2 kName(R"((\d+)-(\d+)ms\.png)");
  std::map<int, std::pair<int, fs::path>> frames;
  std::error_code no_folder;
  for (const fs::path& path : fs::directory_iterator(folder, no_folder)) {
    int number = 0;
    int ms = 0;
    if (RE2::FullMatch(path.filename().string(), kName, &number, &ms)) frames[number] = {ms, path};
  }
  FrameKeeper keeper;
  for (const auto& [ms, path] : std::views::values(frames)) {
    if (!keeper.Add(ms, ReadFile(path))) break;
  }
  extras.MergeFrom(keeper.extras());
}

bool FrameKeeper::Add(int ms, std::string png) {
  size_ += png.size();
  if (size_ > kMaxSizeOfFrames) {
    extras_.set_frames_cut(true);
    return false;
  }
  proto::Extras::Frame& frame = *extras_.add_frames();
  frame.set_ms(ms);
  frame.set_png(std::move(png));
  return true;
}

std::string MakeRecording(std::string trace, const proto::Extras& extras) {
  // It goes last, as some readers of traces stop at the first member that they do not know.
  trace.resize(trace.rfind('}'));
  base::StrAppend(trace, R"(,"viewer":)", ToJson(extras), "}");
  return trace;
}

}  // namespace viewer
