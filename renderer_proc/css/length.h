#pragma once

#include <cstdint>
#include <memory>

namespace css {

struct Value;

// A computed <length-percentage>, or a keyword that a property takes in its place. Every unit but
// the percentage has already become pixels.
struct Length {
  enum class Kind : uint8_t {
    kFixed,
    kPercent,
    kCalc,  // px + percent, or `expression`.
    kAuto,
    kNone,
    kNormal,
    kContent,
    kMinContent,
    kMaxContent,
    kFitContent,
    kStretch,
  };

  static Length Px(float px) { return {.px = px}; }
  static Length Percent(float percent) { return {.kind = Kind::kPercent, .percent = percent}; }
  static Length Auto() { return {.kind = Kind::kAuto}; }
  static Length None() { return {.kind = Kind::kNone}; }
  static Length Normal() { return {.kind = Kind::kNormal}; }

  bool is_auto() const { return kind == Kind::kAuto; }
  bool is_none() const { return kind == Kind::kNone; }
  bool is_fixed() const { return kind == Kind::kFixed; }
  bool has_percent() const { return kind == Kind::kPercent || kind == Kind::kCalc; }
  bool is_keyword() const { return kind > Kind::kCalc; }

  // Pixels, where 100% is `basis`. A keyword gives 0.
  float Resolve(float basis) const {
    if (kind == Kind::kCalc) return ResolveCalc(basis);
    return kind == Kind::kPercent ? percent * basis / 100 : px;
  }
  float ResolveCalc(float basis) const;

  bool operator==(const Length& other) const;

  Kind kind = Kind::kFixed;
  // The property allows no negative value, so a calc() stops at zero.
  bool non_negative = false;
  float px = 0;
  float percent = 0;
  // Only for min(), max() and clamp() over a percentage, which must wait for the basis.
  std::shared_ptr<const Value> expression;
};

struct LengthPair {
  Length x;
  Length y;
  bool operator==(const LengthPair&) const = default;
};

template <typename T>
struct Edges {
  T top{};
  T right{};
  T bottom{};
  T left{};
  bool operator==(const Edges&) const = default;
};

}  // namespace css
