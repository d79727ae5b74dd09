#pragma once

#include <filesystem>
#include <string>

#include "proto/viewer.pb.h"

// A recording is what the viewer's page shows: a JSON trace that also holds the program and the
// frames. Perfetto still opens it.
namespace viewer {

constexpr size_t kMaxSizeOfFrames = size_t{16} << 20;

// Keeps a run's first frames, as many as a recording takes.
class FrameKeeper {
 public:
  // Returns whether there was room.
  bool Add(int ms, std::string png);
  const proto::Extras& extras() const { return extras_; }

 private:
  proto::Extras extras_;
  size_t size_ = 0;
};

// Adds the frames that --filmstrip wrote to `folder`.
void AddFrames(const std::filesystem::path& folder, proto::Extras& extras);

std::string MakeRecording(std::string trace, const proto::Extras& extras);

}  // namespace viewer
