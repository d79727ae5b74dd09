#include "renderer_proc/web/storage/cached_area.h"

#include "base/tape.h"
#include "proto/renderer.pb.h"
#include "proto/replay.pb.h"
#include "proto/settings.pb.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

// What another tab had stored by now is a matter of chance.
std::shared_ptr<const proto::StorageContents> Recalled(const proto::StorageContents& live) {
  proto::Answer answer;
  answer.set_storage(live.SerializeAsString());
  answer.ParseFromString(base::RecallText(answer.SerializeAsString()));
  auto contents = std::make_shared<proto::StorageContents>();
  contents->ParseFromString(answer.storage());
  return contents;
}

}  // namespace

const base::StorageMap& CachedArea::map() {
  if (!map_) Load();
  return *map_;
}

void CachedArea::Load() {
  proto::RendererToBrowser message;
  message.set_load_storage(kind_);
  scope_.services().browser.Send("load storage", message);
  AgentCluster& page = scope_.services().agents;
  scope_.loop().BlockUntil([&] { return page.storage_contents.load() != nullptr; });
  auto contents = page.storage_contents.exchange(nullptr);
  if (base::Tape::Current()) contents = Recalled(*contents);

  map_.emplace();
  loaded_version_ = contents->version();
  for (const proto::StorageItem& item : contents->items()) map_->Apply(item);
}

const std::string* CachedArea::KeyAt(size_t index) {
  const base::StorageMap::Items& items = map().items();
  if (index >= items.size()) return nullptr;
  if (!cursor_) cursor_.emplace(0, items.begin());
  auto& [at, item] = *cursor_;
  std::advance(item, static_cast<ptrdiff_t>(index - std::exchange(at, index)));
  return &item->first;
}

void CachedArea::Apply(const proto::StorageItem& item) {
  const size_t count = map_->items().size();
  map_->Apply(item);
  if (map_->items().size() != count || !item.has_key()) cursor_.reset();
}

bool CachedArea::Change(proto::StorageItem item) {
  if (!map().HasRoomFor(item, scope_.settings().storage().quota())) return false;
  if (!map_->IsChangedBy(item)) return true;
  Apply(item);
  ++changes_;
  if (!item.has_key()) {
    last_clear_ = changes_;
  } else if (kind_ == proto::STORAGE_LOCAL) {
    unconfirmed_[item.key()] = changes_;
  }

  proto::RendererToBrowser message;
  proto::StorageChange& change = *message.mutable_storage_change();
  change.set_kind(kind_);
  change.set_url(scope_.url());
  change.set_number(changes_);
  *change.mutable_item() = std::move(item);
  scope_.services().browser.WaitForRoom();
  scope_.services().browser.Send("storage change", message);
  return true;
}

void CachedArea::Confirm(uint64_t number) {
  std::erase_if(unconfirmed_, [number](const auto& entry) { return entry.second <= number; });
}

void CachedArea::ApplyOthersChange(const proto::StorageEvent& event) {
  if (!map_ || event.version() <= loaded_version_ || last_clear_ > event.seen()) return;
  const auto is_overwritten = [this, &event](const std::string& key) {
    const auto own = unconfirmed_.find(key);
    return own != unconfirmed_.end() && own->second > event.seen();
  };
  if (event.item().has_key()) {
    if (!is_overwritten(event.item().key())) Apply(event.item());
    return;
  }
  const base::StorageMap before = std::exchange(*map_, {});
  cursor_.reset();
  for (const auto& [key, value] : before.items()) {
    if (!is_overwritten(key)) continue;
    proto::StorageItem kept;
    kept.set_key(key);
    kept.set_value(value);
    map_->Apply(kept);
  }
}

}  // namespace web
