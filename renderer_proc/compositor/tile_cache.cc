#include "renderer_proc/compositor/tile_cache.h"

#include "base/strings.h"
#include "proto/settings.pb.h"
#include "renderer_proc/paint/raster.h"

namespace compositor {
namespace {

// Runs on a raster thread.
RasteredTile RasterTile(base::Process& process, const DrawList::NeededTile& needed) {
  const Tile& tile = needed.tile;
  RasteredTile result = {tile.fingerprint, static_cast<int>(tile.rastered.width),
                         static_cast<int>(tile.rastered.height)};
  if (process.options().make_pixels()) {
    result.pixels = paint::Raster(*needed.layer, tile.items, tile.rastered, needed.scale);
  }
  const base::Duration price(process.options().settings().cost().raster());
  process.clock().Spend(price * result.width * result.height / (kTileSize * kTileSize));
  return result;
}

}  // namespace

base::TaskRunner& RasterThreads::Next() {
  const size_t index = turns_++ % process_.options().settings().raster().threads();
  if (index == threads_.size()) {
    threads_.push_back(&process_.StartTaskRunner(base::StrCat("raster-", index + 1)));
  }
  return *threads_[index];
}

TileCache::TileCache(base::Process& process, base::TaskRunner& runner, RasterThreads& threads,
                     std::function<void()> did_raster)
    : process_(process), runner_(runner), threads_(threads), did_raster_(std::move(did_raster)) {}

void TileCache::RasterMissing(const DrawList& list) {
  for (const DrawList::NeededTile& needed : list.tiles) {
    if (entries_.try_emplace(needed.tile.fingerprint).second) Raster(list, needed);
  }
}

void TileCache::Raster(const DrawList& list, const DrawList::NeededTile& needed) {
  ++being_rastered_;
  // Holding the tree keeps the layer alive, though a newer tree may replace it meanwhile.
  threads_.Next().Post("raster", [&process = process_, &runner = runner_,
                                  cache = std::weak_ptr(self_), needed, tree = list.tree] {
    runner.Post("tile ready", [cache, tile = RasterTile(process, needed)]() mutable {
      if (const std::shared_ptr<TileCache*> alive = cache.lock()) {
        (*alive)->DidRaster(std::move(tile));
      }
    });
  });
}

void TileCache::DidRaster(RasteredTile tile) {
  Entry& entry = entries_.at(tile.id);
  entry.state = Entry::State::kRastered;
  entry.tile = std::move(tile);
  // Looking through the lists after each of a thousand tiles would take longer than their raster.
  constexpr size_t kFewTiles = 32;
  --being_rastered_;
  if (being_rastered_ < kFewTiles || being_rastered_ % kFewTiles == 0) did_raster_();
}

bool TileCache::HasAll(const DrawList& list) const {
  return std::ranges::all_of(list.tiles, [this](const DrawList::NeededTile& needed) {
    const auto found = entries_.find(needed.tile.fingerprint);
    return found != entries_.end() && found->second.state != Entry::State::kRastering;
  });
}

std::vector<RasteredTile> TileCache::TakeUnsent(const DrawList& list) {
  std::vector<RasteredTile> unsent;
  for (const DrawList::NeededTile& needed : list.tiles) {
    Entry& entry = entries_.at(needed.tile.fingerprint);
    if (std::exchange(entry.state, Entry::State::kSent) == Entry::State::kRastered) {
      unsent.push_back(std::move(entry.tile));
    }
  }
  return unsent;
}

std::vector<uint64_t> TileCache::ReleaseAllBut(std::initializer_list<const DrawList*> lists) {
  for (const DrawList* list : lists) {
    for (const DrawList::NeededTile& needed : list->tiles) {
      entries_.at(needed.tile.fingerprint).is_needed = true;
    }
  }
  std::vector<uint64_t> released;
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto current = next++;
    Entry& entry = current->second;
    if (std::exchange(entry.is_needed, false) || entry.state == Entry::State::kRastering) continue;
    if (entry.state == Entry::State::kSent) released.push_back(current->first);
    entries_.erase(current);
  }
  return released;
}

void TileCache::DidLoseGpu() {
  absl::erase_if(entries_,
                 [](const auto& entry) { return entry.second.state == Entry::State::kSent; });
}

}  // namespace compositor
