#include "renderer_proc/css/cascade/reach.h"

#include <algorithm>
#include <ranges>

namespace css {

// The way from an element that a compound tests to the subject of the whole selector: first past
// some siblings, and then down.
struct ReachTable::Path {
  enum class Depth : uint8_t { kSame, kChild, kDescendant };

  // Where the path starts if it has this combinator in front.
  Path After(Combinator combinator) const {
    Path path = *this;
    if (!IsSibling(combinator)) {
      const bool is_child = combinator == Combinator::kChild && depth == Depth::kSame;
      path.depth = is_child ? Depth::kChild : Depth::kDescendant;
      path.siblings = 0;
    } else if (siblings != Reach::kAllSiblings) {
      path.siblings = combinator == Combinator::kNextSibling ? siblings + 1 : Reach::kAllSiblings;
    }
    path.is_tangled |= in_argument_of_has;
    return path;
  }

  Key subject;
  int siblings = 0;
  Depth depth = Depth::kSame;
  bool is_inside_has = false;
  // In :has(:is(.a .b)), `.a` can be anywhere, even above the element that :has() is tested on.
  bool in_argument_of_has = false;
  bool is_tangled = false;
};

bool KeySet::Contains(const dom::Element& element) const {
  if (keys_.empty()) return false;
  bool found = keys_.contains(Key::kNone);
  if (!found) ForEachKey(element, [&](Key key) { found = found || keys_.contains(key); });
  return found;
}

const Targets& Targets::Everything() {
  static const auto* const everything = [] {
    auto* targets = new Targets;
    targets->descendants.Add(Key::kNone);
    return targets;
  }();
  return *everything;
}

const Reach* ReachTable::Find(Key key) const {
  const auto found = reaches_.find(key);
  return found == reaches_.end() ? nullptr : &found->second;
}

void ReachTable::Add(const ComplexSelector& selector) {
  const SelectorList* slotted = SlottedArgument(selector);
  if (!slotted) return AddComplex(selector, {RequiredKey(selector.compounds.back())});
  // The subject is then below the slot, in the flat tree.
  Add(slotted->front());
  AddComplex(selector, Path{Key::kNone}.After(Combinator::kDescendant));
}

void ReachTable::AddComplex(const ComplexSelector& selector, Path path) {
  for (const CompoundSelector& compound : selector.compounds | std::views::reverse) {
    for (const SimpleSelector& simple : compound.simples) AddSimple(simple, path);
    path = path.After(compound.combinator);
    if (IsSibling(compound.combinator)) AddKey(Key::kStructure, path);
  }
}

void ReachTable::AddSimple(const SimpleSelector& simple, const Path& path) {
  using enum SimpleSelector::Kind;
  if (simple.kind == kId) AddKey(IdKey(simple.name), path);
  if (simple.kind == kClass) AddKey(ClassKey(simple.name), path);
  if (simple.kind == kState) AddKey(StateKey(simple.state), path);
  if (simple.kind == kEmpty) AddKey(Key::kEmpty, path);
  if (simple.kind == kHas) AddKey(Key::kHas, path);
  if (simple.kind == kAttribute) {
    AddKey(AttributeKey(simple.name), path);
    AddKey(AttributeKey(simple.name_as_written), path);
  }
  // The attribute may be on any ancestor.
  if (simple.kind == kLang || simple.kind == kDir)
    reaches_[AttributeKey(simple.name)].everything = true;
  // To an element's place, a sibling that comes or goes is as the left side of a `+`.
  if (simple.kind == kNth) AddKey(Key::kStructure, path.After(Combinator::kNextSibling));
  if (simple.list) AddList(simple, path);
}

void ReachTable::AddList(const SimpleSelector& simple, const Path& path) {
  Path inner = path;
  inner.in_argument_of_has = path.is_inside_has;
  inner.is_inside_has |= simple.kind == SimpleSelector::Kind::kHas;
  for (const ComplexSelector& each : *simple.list) {
    AddComplex(each, inner);
    // In :nth-child(2 of .a), a change to `.a` moves all the siblings, on both sides.
    if (simple.kind == SimpleSelector::Kind::kNth)
      AddComplex(each, inner.After(Combinator::kLaterSibling));
  }
}

void ReachTable::AddKey(Key key, const Path& path) {
  using enum Path::Depth;
  Reach& reach = reaches_[key];
  reach.everything |= path.is_tangled;
  if (path.is_inside_has) {
    reach.is_inside_has = true;
  } else if (path.siblings > 0) {
    if (path.siblings != Reach::kAllSiblings) {
      longest_sibling_chain_ = std::max(longest_sibling_chain_, path.siblings);
    }
    reach.sibling_count = std::max(reach.sibling_count, path.siblings);
    (path.depth == kSame ? reach.beside.children : reach.beside.descendants).Add(path.subject);
  } else if (path.depth == kSame) {
    reach.self = true;
  } else {
    (path.depth == kChild ? reach.below.children : reach.below.descendants).Add(path.subject);
  }
}

}  // namespace css
