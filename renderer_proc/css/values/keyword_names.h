#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/keywords.h"

// Between the enums of keywords.h and their spelling in CSS.
namespace css {

template <typename T>
concept KeywordEnum = requires(T value) { EnumeratorsOf(value); };

std::vector<std::string> EnumeratorsToKeywords(std::string_view enumerators);

template <KeywordEnum T>
const std::vector<std::string>& KeywordsOf() {
  static const auto* const keywords = new auto(EnumeratorsToKeywords(EnumeratorsOf(T())));
  return *keywords;
}

template <KeywordEnum T>
const std::string& NameOf(T value) {
  return KeywordsOf<T>()[static_cast<size_t>(value)];
}

std::optional<size_t> IndexOfKeyword(const std::vector<std::string>& keywords,
                                     std::string_view word);

// `word` is in lower case.
template <KeywordEnum T>
std::optional<T> FindKeyword(std::string_view word) {
  const std::optional<size_t> index = IndexOfKeyword(KeywordsOf<T>(), word);
  return index ? std::optional(static_cast<T>(*index)) : std::nullopt;
}

// For a word that a grammar has already accepted.
template <KeywordEnum T>
T KeywordAs(std::string_view word) {
  return static_cast<T>(IndexOfKeyword(KeywordsOf<T>(), word).value_or(0));
}

}  // namespace css
