#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

// Abseil's string functions for std::string_view. Debian 12 builds Abseil with a string_view of
// its own, which the standard one does not convert to.
namespace base {

inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view FromAbsl(absl::string_view text) { return {text.data(), text.size()}; }

template <typename Piece>
decltype(auto) AsAbslPiece(const Piece& piece) {
  if constexpr (std::is_same_v<Piece, std::string_view>) {
    return ToAbsl(piece);
  } else {
    return (piece);
  }
}

template <typename... Pieces>
std::string StrCat(const Pieces&... pieces) {
  return absl::StrCat(AsAbslPiece(pieces)...);
}

template <typename... Pieces>
void StrAppend(std::string& text, const Pieces&... pieces) {
  absl::StrAppend(&text, AsAbslPiece(pieces)...);
}

// Case and white space are ASCII's, as in the web's standards.
inline std::string ToLower(std::string_view text) { return absl::AsciiStrToLower(ToAbsl(text)); }
inline std::string ToUpper(std::string_view text) { return absl::AsciiStrToUpper(ToAbsl(text)); }
inline bool EqualsIgnoreCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase(ToAbsl(a), ToAbsl(b));
}

constexpr std::string_view kWhitespace = " \t\n\f\r";
std::string_view Trim(std::string_view text, std::string_view characters = kWhitespace);
std::vector<std::string_view> Split(std::string_view text, char separator);
// Leaves out empty pieces.
std::vector<std::string_view> SplitOnWhitespace(std::string_view text);

}  // namespace base
