#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <variant>

#include "absl/numeric/int128.h"
#include "renderer_proc/css/color.h"
#include "renderer_proc/css/transform.h"

namespace paint {

// Sums up values in 64 bits. Nobody tells paint what a change has damaged: a tile is rastered again
// exactly when the fingerprint of what is drawn on it differs.
//
// A struct takes part by listing its members in `Fields()`.
class Fingerprint {
 public:
  template <typename... Values>
  static uint64_t Of(const Values&... values) {
    Fingerprint fingerprint;
    (fingerprint.Add(values), ...);
    return fingerprint.value();
  }

  uint64_t value() const { return value_; }

  template <typename Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void Add(Number number) {
    if constexpr (std::is_floating_point_v<Number>) {
      Mix(std::bit_cast<uint64_t>(static_cast<double>(number)));
    } else {
      Mix(static_cast<uint64_t>(number));
    }
  }
  void Add(const void* address) { Mix(reinterpret_cast<uintptr_t>(address)); }
  void Add(const css::Color& color) {
    Add(std::tie(color.red, color.green, color.blue, color.alpha));
  }
  void Add(const css::Matrix& m) { Add(std::tie(m.a, m.b, m.c, m.d, m.e, m.f)); }

  template <typename Struct>
    requires requires(const Struct& value) { value.Fields(); }
  void Add(const Struct& value) {
    Add(value.Fields());
  }
  template <typename... Members>
  void Add(const std::tuple<Members...>& members) {
    std::apply([this](const auto&... member) { (this->Add(member), ...); }, members);
  }
  template <std::ranges::sized_range Range>
  void Add(const Range& range) {
    Mix(std::ranges::size(range));
    for (const auto& element : range) Add(element);
  }
  template <typename Value>
  void Add(const std::optional<Value>& optional) {
    Mix(optional.has_value());
    if (optional) Add(*optional);
  }
  template <typename... Choices>
  void Add(const std::variant<Choices...>& variant) {
    Mix(variant.index());
    std::visit([this](const auto& choice) { this->Add(choice); }, variant);
  }

 private:
  // 2^64 divided by the golden ratio: an odd number whose bits have no pattern.
  static constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;

  void Mix(uint64_t word) {
    const absl::uint128 product = absl::uint128(value_ ^ word) * kMultiplier;
    value_ = (absl::Uint128High64(product) ^ absl::Uint128Low64(product)) + kMultiplier;
  }

  uint64_t value_ = kMultiplier;
};

}  // namespace paint
