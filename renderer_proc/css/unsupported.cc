#include "renderer_proc/css/unsupported.h"

#include <string>

#include "absl/container/flat_hash_set.h"
#include "base/trace.h"

namespace css {

void MarkUnsupported(std::string_view kind, std::string_view what) {
  // A script that sets a new bad value in every frame must not fill the trace.
  constexpr size_t kMaxMarks = 200;
  constexpr size_t kMaxLength = 80;
  thread_local absl::flat_hash_set<std::string> marked;
  // Chromium skips the prefixes of other engines too, so they are nothing that we lack.
  for (const std::string_view prefix : {"-moz-", "-ms-", "-o-"}) {
    if (what.find(prefix) != std::string_view::npos) return;
  }
  what = what.substr(0, kMaxLength);
  if (marked.size() < kMaxMarks && marked.emplace(what).second) {
    trace::Mark(trace::MarkKind::kUnsupported, {.name = kind, .detail = what});
  }
}

}  // namespace css
