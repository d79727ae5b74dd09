#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace dom {

// An interned string: equal texts share one address, so comparing and hashing cost one word. For
// names, ids and classes. Write a constant as "div"_atom.
//
// Simplified: an atom's text is kept for as long as the process lives.
class Atom {
 public:
  // The empty string, which also stands for a null namespace or prefix.
  Atom() = default;
  explicit Atom(std::string_view text);
  // Does not intern. Empty if there is no such atom, in which case nothing has that name.
  static Atom Find(std::string_view text);

  const std::string& text() const { return text_ ? *text_ : kEmpty; }
  bool empty() const { return text_ == nullptr; }
  bool operator==(const Atom&) const = default;

  template <typename State>
  friend State AbslHashValue(State state, Atom atom) {
    return State::combine(std::move(state), atom.text_);
  }

 private:
  static const std::string kEmpty;
  const std::string* text_ = nullptr;
};

template <size_t kSize>
struct AtomLiteral {
  // NOLINTNEXTLINE(google-explicit-constructor,modernize-avoid-c-arrays)
  constexpr AtomLiteral(const char (&literal)[kSize]) { std::copy_n(literal, kSize, text); }
  char text[kSize];  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace dom

// Interned on first use.
template <dom::AtomLiteral kLiteral>
dom::Atom operator""_atom() {
  static const dom::Atom atom(kLiteral.text);
  return atom;
}
