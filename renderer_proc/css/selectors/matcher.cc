#include "renderer_proc/css/selectors/matcher.h"

#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"

namespace css {
namespace {

using dom::Element;
using Kind = SimpleSelector::Kind;

bool IsPrefixBeforeDash(std::string_view prefix, std::string_view text) {
  return text.starts_with(prefix) && (text.size() == prefix.size() || text[prefix.size()] == '-');
}

bool CompareAttribute(char comparison, std::string_view actual, std::string_view wanted) {
  if (comparison == '=') return actual == wanted;
  if (comparison == '|') return IsPrefixBeforeDash(wanted, actual);
  if (wanted.empty()) return false;
  if (comparison == '^') return actual.starts_with(wanted);
  if (comparison == '$') return actual.ends_with(wanted);
  if (comparison == '*') return actual.find(wanted) != std::string_view::npos;
  return std::ranges::count(base::SplitOnWhitespace(actual), wanted) > 0;
}

bool MatchesAttribute(const SimpleSelector& simple, const Element& element) {
  const std::string* value =
      element.FindAttribute(element.is_html() ? simple.name : simple.name_as_written);
  if (!value || simple.comparison == 0) return value != nullptr;
  if (!simple.ignores_case) return CompareAttribute(simple.comparison, *value, simple.value);
  return CompareAttribute(simple.comparison, base::ToLower(*value), base::ToLower(simple.value));
}

// :lang() and :dir() go by the nearest element that has the attribute.
bool MatchesInheritedAttribute(const SimpleSelector& simple, const Element* element) {
  while (element && !element->HasAttribute(simple.name))
    element = dom::ParentOrHostElement(*element);
  const std::string value = element ? base::ToLower(element->GetAttribute(simple.name)) : "";
  const std::string wanted = base::ToLower(simple.value);
  if (simple.kind == Kind::kLang) return IsPrefixBeforeDash(wanted, value);
  return wanted == (value == "rtl" ? "rtl" : "ltr");
}

bool IsEmpty(const Element& element) {
  for (const dom::Node& child : dom::Children(element)) {
    if (child.is_element() || (child.is_text() && !dom::AsText(&child)->data().empty()))
      return false;
  }
  return true;
}

const Element* Step(const Element* element, bool forwards) {
  return forwards ? element->NextElementSibling() : element->PreviousElementSibling();
}

}  // namespace

bool Matcher::Matches(const ComplexSelector& selector, const Element& element) {
  return MatchFrom(selector, selector.compounds.size() - 1, element) == Result::kMatches;
}

bool Matcher::MatchesAny(const SelectorList& selectors, const Element& element) {
  for (const ComplexSelector& each : selectors) {
    if (each.pseudo == Pseudo::kNone && !each.never_matches && Matches(each, element)) return true;
  }
  return false;
}

Matcher::Result Matcher::MatchFrom(const ComplexSelector& selector, size_t index,
                                   const Element& element) {
  const CompoundSelector& compound = selector.compounds[index];
  for (const SimpleSelector& simple : compound.simples) {
    if (!MatchesSimple(simple, element)) return Result::kFailsHere;
  }
  if (index == 0) return Result::kMatches;
  if (&element == host_) return Result::kFailsForAncestors;
  const Element* parent = ParentOf(element);
  switch (compound.combinator) {
    case Combinator::kDescendant:
      for (; parent; parent = ParentOf(*parent)) {
        const Result result = MatchFrom(selector, index - 1, *parent);
        if (result == Result::kMatches || result == Result::kFailsForAncestors) return result;
      }
      return Result::kFailsForAncestors;
    case Combinator::kChild: {
      if (!parent) return Result::kFailsForAncestors;
      const Result result = MatchFrom(selector, index - 1, *parent);
      return result == Result::kFailsHere ? Result::kFailsForEarlierSiblings : result;
    }
    case Combinator::kNextSibling: {
      Record(parent, Dependency::kNeighbours);
      const Element* previous = element.PreviousElementSibling();
      return previous ? MatchFrom(selector, index - 1, *previous)
                      : Result::kFailsForEarlierSiblings;
    }
    case Combinator::kLaterSibling:
      Record(parent, Dependency::kEarlierSiblings);
      return MatchEarlierSibling(selector, index - 1, element);
  }
  return Result::kFailsHere;
}

Matcher::Result Matcher::MatchEarlierSibling(const ComplexSelector& selector, size_t index,
                                             const Element& element) {
  const std::pair<const void*, const void*> key(element.parent(), &selector.compounds[index]);
  // Inside :has() the answer also depends on the anchor.
  const Last<Result> last = anchor_ ? Last<Result>() : earlier_siblings_[key];
  Result result = Result::kFailsHere;
  for (const Element* each = &element; result == Result::kFailsHere;) {
    if (each == last.element) {
      result = last.answer;
    } else {
      each = each->PreviousElementSibling();
      result = each ? MatchFrom(selector, index, *each) : Result::kFailsForEarlierSiblings;
    }
  }
  if (!anchor_) earlier_siblings_[key] = {&element, result};
  return result;
}

bool Matcher::MatchesSimple(const SimpleSelector& simple, const Element& element) {
  if (&element == host_) return MatchesHost(simple);
  switch (simple.kind) {
    case Kind::kHost:
      return false;
    case Kind::kUniversal:
    case Kind::kPseudoElement:
      return true;
    case Kind::kType:
      return element.local_name() == (element.is_html() ? simple.name : simple.name_as_written);
    case Kind::kId:
      return element.id() == simple.name;
    case Kind::kClass:
      return element.HasClass(simple.name);
    case Kind::kAttribute:
      return MatchesAttribute(simple, element);
    case Kind::kState:
      return element.HasState(simple.state);
    case Kind::kNth:
      return MatchesNth(simple, element);
    case Kind::kScope:
      if (scope_) return &element == scope_;
      [[fallthrough]];
    case Kind::kRoot:
      return element.parent() && element.parent()->is_document();
    case Kind::kEmpty:
      Record(&element, Dependency::kEmpty);
      return IsEmpty(element);
    case Kind::kLang:
    case Kind::kDir:
      return MatchesInheritedAttribute(simple, &element);
    case Kind::kIs:
      return MatchesAny(*simple.list, element);
    case Kind::kNot:
      return !MatchesAny(*simple.list, element);
    case Kind::kHas:
      return MatchesHas(simple, element);
    case Kind::kAnchor:
      return &element == anchor_;
  }
  return false;
}

bool Matcher::MatchesHost(const SimpleSelector& simple) {
  if (simple.kind == Kind::kIs) return MatchesAny(*simple.list, *host_);
  if (simple.kind != Kind::kHost) return simple.kind == Kind::kPseudoElement;
  // The argument sees the host as its own tree does.
  const Element& host = *std::exchange(host_, nullptr);
  const bool matches = !simple.list || MatchesAny(*simple.list, host);
  host_ = &host;
  return matches;
}

const Element* Matcher::ParentOf(const Element& element) const {
  if (&element == host_) return nullptr;
  return element.parent_element() ? element.parent_element() : host_;
}

bool Matcher::MatchesNth(const SimpleSelector& simple, const Element& element) {
  const Nth& nth = simple.nth;
  if (nth.a == 0 && nth.b == 1 && !nth.of_type && !simple.list) {
    Record(element.parent_element(), Dependency::kNeighbours);
    return !Step(&element, nth.from_end);
  }
  Record(element.parent_element(),
         nth.from_end ? Dependency::kLaterSiblings : Dependency::kEarlierSiblings);
  if (!IsCounted(simple, element, element)) return false;
  const int64_t offset = int64_t{PlaceOf(simple, element)} - nth.b;
  return nth.a == 0 ? offset == 0 : offset % nth.a == 0 && offset / nth.a >= 0;
}

bool Matcher::IsCounted(const SimpleSelector& simple, const Element& element,
                        const Element& sibling) {
  if (simple.list) return MatchesAny(*simple.list, sibling);
  return !simple.nth.of_type || sibling.local_name() == element.local_name();
}

// Counts towards the end that the places start from, and the other way too, until it meets that
// end or the sibling whose place was last asked for.
int Matcher::PlaceOf(const SimpleSelector& simple, const Element& element) {
  const std::tuple<const void*, const void*, dom::Atom> key(
      element.parent(), &simple, simple.nth.of_type ? element.local_name() : dom::Atom());
  const Last<int> last = places_[key];
  const Element* before = &element;
  const Element* after = last.element ? &element : nullptr;
  int counted_before = 0;
  int counted_after = 0;
  while (before && before != last.element && !(after && after == last.element)) {
    counted_before += IsCounted(simple, element, *before) ? 1 : 0;
    before = Step(before, simple.nth.from_end);
    if (!after) continue;
    counted_after += IsCounted(simple, element, *after) ? 1 : 0;
    after = Step(after, !simple.nth.from_end);
  }
  int place = counted_before;
  if (before) place = last.answer + (before == last.element ? counted_before : -counted_after);
  places_[key] = {&element, place};
  return place;
}

bool Matcher::MatchesHas(const SimpleSelector& simple, const Element& element) {
  const std::pair<const void*, const void*> key(&element, &simple);
  if (const auto known = has_results_.find(key); known != has_results_.end()) return known->second;
  Record(&element, Dependency::kAnchor);
  const Element* outer_anchor = std::exchange(anchor_, &element);
  const bool result = std::ranges::any_of(
      *simple.list, [&](const ComplexSelector& each) { return MatchesRelative(each, element); });
  anchor_ = outer_anchor;
  return has_results_[key] = result;
}

// Tries every element that the selector's combinators could reach from the anchor.
bool Matcher::MatchesRelative(const ComplexSelector& selector, const Element& anchor) {
  const Combinator first = selector.compounds[1].combinator;
  const auto rest = std::span(selector.compounds).subspan(2);
  const bool goes_deep =
      first == Combinator::kDescendant ||
      std::ranges::any_of(rest, [](const auto& c) { return !IsSibling(c.combinator); });
  if (IsSibling(first)) Record(anchor.parent_element(), Dependency::kSiblingsOfAnchor);
  for (const Element* top = IsSibling(first) ? anchor.NextElementSibling()
                                             : anchor.FirstElementChild();
       top; top = top->NextElementSibling()) {
    for (const Element* each = top; each;
         each = goes_deep ? dom::NextElementInTree(*each, top) : nullptr) {
      if (Matches(selector, *each)) return true;
    }
    if (first == Combinator::kNextSibling && (rest.empty() || !IsSibling(rest[0].combinator)))
      break;
  }
  return false;
}

void Matcher::Record(const Element* element, Dependency dependency) const {
  if (record_ && element) record_(const_cast<Element&>(*element), dependency);
}

}  // namespace css
