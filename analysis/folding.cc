#include "analysis/folding.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "analysis/page_timing.h"
#include "base/strings.h"

namespace analysis {
namespace {

// After so many tellings, a kind of event is familiar.
constexpr int kTellings = 3;
// A puzzle may well have a loop of ten timers, and each of them matters.
constexpr size_t kShortestFold = 16;
// Tasks that print nothing, such as the frames of an animation, matter less.
constexpr size_t kShortestSilentFold = 3;

bool IsSilentTask(const Timeline& timeline, const Event& event) {
  return event.Is(trace::Category::kTask) &&
         std::ranges::none_of(timeline.PartsOf(event),
                              [](const Event& part) { return part.Is(trace::MarkKind::kConsole); });
}

std::string WithoutNumbers(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char c) { return absl::ascii_isdigit(c) || c == '.' || c == '-'; });
  return rest;
}

// Gives events that are alike the same number.
class Shapes {
 public:
  size_t Of(const Event& event, std::span<const Event> parts) {
    // How often a part comes does not matter, nor in what order.
    seen_.clear();
    size_t shape = OfOne(event);
    for (const Event& part : parts) {
      const size_t part_shape = OfOne(part);
      if (seen_.insert(part_shape).second) shape += part_shape;
    }
    return shape;
  }

 private:
  size_t OfOne(const Event& event) {
    // The numbers in a script's detail are its line, which tells one piece of code from another.
    const bool names_code = event.Is(trace::Category::kJs) || event.Is(trace::Category::kMicrotask);
    return absl::HashOf(event.kind, event.category, event.mark, event.unfinished,
                        event.duration() >= kLongTask, OfText(event.name),
                        names_code ? absl::HashOf(event.detail.data()) : OfText(event.detail));
  }

  // A timeline keeps each text once, so its address stands for it.
  size_t OfText(std::string_view text) {
    const auto [entry, is_new] = texts_.try_emplace(text.data());
    if (is_new) entry->second = absl::HashOf(WithoutNumbers(text));
    return entry->second;
  }

  absl::flat_hash_set<size_t> seen_;
  absl::flat_hash_map<const char*, size_t> texts_;
};

}  // namespace

std::vector<Stretch> FoldRepeats(const Timeline& timeline, std::span<const Event* const> events) {
  std::vector<Stretch> stretches;
  size_t done = 0;            // The events before this one are in `stretches`.
  size_t familiar_since = 0;  // The events from this one on are all familiar.
  const auto fold_up_to = [&](size_t end) {
    const auto familiar = events.subspan(familiar_since, end - familiar_since);
    const bool silent = std::ranges::all_of(
        familiar, [&](const Event* event) { return IsSilentTask(timeline, *event); });
    if (familiar.size() <= (silent ? kShortestSilentFold : kShortestFold)) return;
    stretches.push_back({events.subspan(done, familiar_since - done)});
    stretches.push_back({familiar.first(familiar.size() - 1), true});
    done = end - 1;
  };

  Shapes shapes;
  absl::flat_hash_map<size_t, int> tellings;
  for (size_t i = 0; i < events.size(); ++i) {
    if (++tellings[shapes.Of(*events[i], timeline.PartsOf(*events[i]))] > kTellings) continue;
    fold_up_to(i);
    familiar_since = i + 1;
  }
  fold_up_to(events.size());
  stretches.push_back({events.subspan(done)});
  return stretches;
}

}  // namespace analysis
