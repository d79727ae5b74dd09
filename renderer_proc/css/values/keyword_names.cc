#include "renderer_proc/css/values/keyword_names.h"

#include "base/strings.h"
#include "renderer_proc/css/syntax/serialize.h"

namespace css {

std::vector<std::string> EnumeratorsToKeywords(std::string_view enumerators) {
  std::vector<std::string> keywords;
  for (const std::string_view enumerator : base::Split(enumerators, ',')) {
    keywords.push_back(EnumeratorToDashes(base::Trim(enumerator)));
  }
  return keywords;
}

std::optional<size_t> IndexOfKeyword(const std::vector<std::string>& keywords,
                                     std::string_view word) {
  const auto found = std::ranges::find(keywords, word);
  if (found == keywords.end()) return std::nullopt;
  return found - keywords.begin();
}

}  // namespace css
