#include "base/storage_map.h"

#include "proto/storage.pb.h"

namespace base {

std::optional<std::string> StorageMap::Get(const std::string& key) const {
  const auto found = items_.find(key);
  return found == items_.end() ? std::nullopt : std::optional(found->second);
}

size_t StorageMap::SizeOf(const std::string& key) const {
  const auto found = items_.find(key);
  return found == items_.end() ? 0 : key.size() + found->second.size();
}

bool StorageMap::IsChangedBy(const proto::StorageItem& change) const {
  if (!change.has_key()) return !items_.empty();
  const auto found = items_.find(change.key());
  if (found == items_.end()) return change.has_value();
  return !change.has_value() || found->second != change.value();
}

bool StorageMap::HasRoomFor(const proto::StorageItem& change, size_t quota) const {
  if (!change.has_key() || !change.has_value()) return true;
  const size_t after = size_ - SizeOf(change.key()) + change.key().size() + change.value().size();
  return after <= quota || after <= size_;
}

void StorageMap::Apply(const proto::StorageItem& change) {
  if (!change.has_key()) {
    *this = {};
    return;
  }
  size_ -= SizeOf(change.key());
  if (change.has_value()) {
    items_[change.key()] = change.value();
    size_ += change.key().size() + change.value().size();
  } else {
    items_.erase(change.key());
  }
}

}  // namespace base
