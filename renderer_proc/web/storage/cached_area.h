#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/storage_map.h"
#include "proto/storage.pb.h"

namespace web {

class GlobalScope;

// A page's copy of a storage area. The API is synchronous and the items are in another process, so
// the first use blocks the thread to fetch them all. After that, reading costs nothing, and a
// change is made here and sent on without waiting.
class CachedArea {
 public:
  CachedArea(GlobalScope& scope, proto::StorageKind kind) : scope_(scope), kind_(kind) {}

  const base::StorageMap& map();
  // Null past the end.
  const std::string* KeyAt(size_t index);

  // Returns false if there is no room.
  bool Change(proto::StorageItem item);

  void ApplyOthersChange(const proto::StorageEvent& event);
  void Confirm(uint64_t number);

 private:
  void Load();
  void Apply(const proto::StorageItem& item);

  GlobalScope& scope_;
  proto::StorageKind kind_;
  std::optional<base::StorageMap> map_;
  uint64_t loaded_version_ = 0;
  // So that a loop over key(i) does not start from the first key each time.
  std::optional<std::pair<size_t, base::StorageMap::Items::const_iterator>> cursor_;

  // Changes cross on their way to and from the browser, whose order is the true one. So this
  // page's are numbered, and another's is skipped where one of these will come after it.
  uint64_t changes_ = 0;
  uint64_t last_clear_ = 0;
  std::map<std::string, uint64_t> unconfirmed_;
};

}  // namespace web
