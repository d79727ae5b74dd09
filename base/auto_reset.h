#pragma once

#include <type_traits>
#include <utility>

namespace base {

// Gives a variable a value until the scope ends, however it ends.
template <typename T>
class AutoReset {
 public:
  AutoReset(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_value_(std::exchange(variable, std::move(value))) {}
  AutoReset(const AutoReset&) = delete;
  AutoReset& operator=(const AutoReset&) = delete;
  ~AutoReset() { variable_ = std::move(old_value_); }

 private:
  T& variable_;
  T old_value_;
};

}  // namespace base
