#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

namespace css {

// An immutable list whose copies share their items. Any thread may hold one.
template <typename T>
class List {
 public:
  List() = default;
  explicit List(std::vector<T> items) {
    if (!items.empty()) items_ = std::make_shared<const std::vector<T>>(std::move(items));
  }
  List(std::initializer_list<T> items) : List(std::vector<T>(items)) {}

  bool empty() const { return !items_; }
  size_t size() const { return items_ ? items_->size() : 0; }
  const T* begin() const { return items_ ? items_->data() : nullptr; }
  const T* end() const { return begin() + size(); }
  const T& operator[](size_t index) const { return (*items_)[index]; }

  // The longhands of `background`, `transition` and `animation` repeat to the length they need.
  const T& Cyclic(size_t index) const { return (*items_)[index % items_->size()]; }

  bool operator==(const List& other) const {
    return items_ == other.items_ || (items_ && other.items_ && *items_ == *other.items_);
  }

 private:
  std::shared_ptr<const std::vector<T>> items_;
};

}  // namespace css
