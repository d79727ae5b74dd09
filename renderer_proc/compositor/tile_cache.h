#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/process.h"
#include "renderer_proc/compositor/draw_list.h"

namespace compositor {

// A tile on its way to the GPU process.
struct RasteredTile {
  uint64_t id = 0;
  int width = 0;
  int height = 0;
  // Empty when the run makes no pixels.
  std::vector<uint32_t> pixels;
};

// The raster threads, each started when it is first needed.
class RasterThreads {
 public:
  explicit RasterThreads(base::Process& process) : process_(process) {}

  // They take turns.
  base::TaskRunner& Next();

 private:
  base::Process& process_;
  std::vector<base::TaskRunner*> threads_;
  size_t turns_ = 0;
};

// The tiles of one page that exist, by fingerprint. It lives on the compositor thread.
class TileCache {
 public:
  // `did_raster` is called on `runner`, the compositor thread, as tiles become ready.
  TileCache(base::Process& process, base::TaskRunner& runner, RasterThreads& threads,
            std::function<void()> did_raster);

  // Hands the list's missing tiles to the raster threads.
  void RasterMissing(const DrawList& list);
  bool HasAll(const DrawList& list) const;

  // The tiles of a ready list that the GPU process does not have. It is taken to have them now.
  std::vector<RasteredTile> TakeUnsent(const DrawList& list);
  // Forgets each tile that none of the lists needs, and returns those that the GPU process has.
  std::vector<uint64_t> ReleaseAllBut(std::initializer_list<const DrawList*> lists);
  void DidLoseGpu();

 private:
  struct Entry {
    enum class State { kRastering, kRastered, kSent };
    State state = State::kRastering;
    RasteredTile tile;
    bool is_needed = false;
  };

  void Raster(const DrawList& list, const DrawList::NeededTile& needed);
  void DidRaster(RasteredTile tile);

  base::Process& process_;
  base::TaskRunner& runner_;
  RasterThreads& threads_;
  std::function<void()> did_raster_;
  // A tile may come back after its page has gone.
  std::shared_ptr<TileCache*> self_ = std::make_shared<TileCache*>(this);
  absl::flat_hash_map<uint64_t, Entry> entries_;
  size_t being_rastered_ = 0;
};

}  // namespace compositor
