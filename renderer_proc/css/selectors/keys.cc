#include "renderer_proc/css/selectors/keys.h"

namespace css {
namespace {

using Kind = SimpleSelector::Kind;

struct RankedKey {
  int rarity = 0;
  Key key = Key::kNone;
};

RankedKey BestKey(const CompoundSelector& compound);

RankedKey KeyOf(const SimpleSelector& simple) {
  if (simple.kind == Kind::kIs && simple.list->size() == 1) {
    return BestKey(simple.list->front().compounds.back());
  }
  // A name with capitals is one key for HTML elements and another for SVG's.
  if (simple.name != simple.name_as_written) return {};
  if (simple.kind == Kind::kId) return {4, IdKey(simple.name)};
  if (simple.kind == Kind::kClass) return {3, ClassKey(simple.name)};
  if (simple.kind == Kind::kType) return {2, TypeKey(simple.name)};
  // The `style` attribute may not have been written yet.
  if (simple.kind == Kind::kAttribute && simple.name != "style"_atom) {
    return {1, AttributeKey(simple.name)};
  }
  return {};
}

RankedKey BestKey(const CompoundSelector& compound) {
  RankedKey best;
  for (const SimpleSelector& simple : compound.simples) {
    if (const RankedKey each = KeyOf(simple); each.rarity > best.rarity) best = each;
  }
  return best;
}

}  // namespace

Key RequiredKey(const CompoundSelector& compound) { return BestKey(compound).key; }

void AncestorFilter::Push(const dom::Element& ancestor) {
  pushed_.push_back(Key::kNone);
  ForEachKey(ancestor, [this](Key key) {
    pushed_.push_back(key);
    ++counts_[SlotOf(key)];
  });
}

void AncestorFilter::Pop() {
  for (; pushed_.back() != Key::kNone; pushed_.pop_back()) --counts_[SlotOf(pushed_.back())];
  pushed_.pop_back();
}

}  // namespace css
