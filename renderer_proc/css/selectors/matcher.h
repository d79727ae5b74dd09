#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/css/selectors/selector.h"

namespace css {

// What a match looked at in the tree around an element. A change there calls for a new match.
enum class Dependency : uint8_t {
  // On a parent. Its children depend on their neighbours, or on all that come before or after.
  kNeighbours = 1 << 0,
  kEarlierSiblings = 1 << 1,
  kLaterSiblings = 1 << 2,
  // On a parent, one of whose children was tested by :has(+ x) or :has(~ x).
  kSiblingsOfAnchor = 1 << 3,
  // On the element that was tested.
  kEmpty = 1 << 4,
  kAnchor = 1 << 5,
};

// Tests elements against selectors, from right to left. It remembers some answers, so that a pass
// over many siblings takes linear time, and so must not outlive a change to the tree.
class Matcher {
 public:
  using Recorder = void (*)(dom::Element&, Dependency);

  // `scope` is what :scope means; by default it is the root element.
  explicit Matcher(const dom::Element* scope, Recorder record = nullptr)
      : scope_(scope), record_(record) {}

  // For the rules of a shadow tree. They see its host above their top elements, but only by :host.
  void set_host(const dom::Element* host) { host_ = host; }

  // A pseudo-element in the selector is ignored.
  bool Matches(const ComplexSelector& selector, const dom::Element& element);
  // Selectors with a pseudo-element do not match.
  bool MatchesAny(const SelectorList& selectors, const dom::Element& element);

 private:
  // A failure says how far it holds, which keeps `a b c d` from trying every way to fail.
  enum class Result : uint8_t {
    kMatches,
    kFailsHere,
    kFailsForEarlierSiblings,
    kFailsForAncestors
  };

  Result MatchFrom(const ComplexSelector& selector, size_t index, const dom::Element& element);
  Result MatchEarlierSibling(const ComplexSelector& selector, size_t index,
                             const dom::Element& element);
  bool MatchesSimple(const SimpleSelector& simple, const dom::Element& element);
  bool MatchesHost(const SimpleSelector& simple);
  const dom::Element* ParentOf(const dom::Element& element) const;
  bool MatchesNth(const SimpleSelector& simple, const dom::Element& element);
  bool IsCounted(const SimpleSelector& simple, const dom::Element& element,
                 const dom::Element& sibling);
  int PlaceOf(const SimpleSelector& simple, const dom::Element& element);
  bool MatchesHas(const SimpleSelector& simple, const dom::Element& element);
  bool MatchesRelative(const ComplexSelector& selector, const dom::Element& anchor);
  void Record(const dom::Element* element, Dependency dependency) const;

  const dom::Element* scope_;
  Recorder record_;
  const dom::Element* anchor_ = nullptr;
  const dom::Element* host_ = nullptr;

  // The last answer for each parent and part of a selector.
  template <typename Answer>
  struct Last {
    const dom::Element* element = nullptr;
    Answer answer{};
  };
  absl::flat_hash_map<std::tuple<const void*, const void*, dom::Atom>, Last<int>> places_;
  absl::flat_hash_map<std::pair<const void*, const void*>, Last<Result>> earlier_siblings_;
  absl::flat_hash_map<std::pair<const void*, const void*>, bool> has_results_;
};

}  // namespace css
