#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace proto {
class StorageItem;
}

namespace base {

// The items of one localStorage or sessionStorage area, as the browser process and each page keep
// them. Keys and values are the bytes of UTF-16 text.
class StorageMap {
 public:
  using Items = std::map<std::string, std::string>;

  const Items& items() const { return items_; }
  std::optional<std::string> Get(const std::string& key) const;

  // Whether the change would change anything.
  bool IsChangedBy(const proto::StorageItem& change) const;
  // A change that takes no more room always fits.
  bool HasRoomFor(const proto::StorageItem& change, size_t quota) const;
  void Apply(const proto::StorageItem& change);

 private:
  size_t SizeOf(const std::string& key) const;

  Items items_;
  size_t size_ = 0;
};

}  // namespace base
