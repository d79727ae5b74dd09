#include "base/strings.h"

#include "absl/strings/str_split.h"

namespace base {
namespace {

template <typename Splitter>
std::vector<std::string_view> Collect(const Splitter& splitter) {
  std::vector<std::string_view> pieces;
  for (const absl::string_view piece : splitter) pieces.push_back(FromAbsl(piece));
  return pieces;
}

}  // namespace

std::string_view Trim(std::string_view text, std::string_view characters) {
  const size_t first = text.find_first_not_of(characters);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  return Collect(absl::StrSplit(ToAbsl(text), separator));
}

std::vector<std::string_view> SplitOnWhitespace(std::string_view text) {
  return Collect(
      absl::StrSplit(ToAbsl(text), absl::ByAnyChar(ToAbsl(kWhitespace)), absl::SkipEmpty()));
}

}  // namespace base
