#include "renderer_proc/dom/element_search.h"

#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"

namespace dom {
namespace {

std::optional<Depends> WhatDependsOn(Atom attribute) {
  if (attribute == "class"_atom) return Depends::kOnClasses;
  for (const Atom name :
       {"id"_atom, "name"_atom, "href"_atom, "type"_atom, "form"_atom, "for"_atom}) {
    if (attribute == name) return Depends::kOnAttributes;
  }
  return std::nullopt;
}

}  // namespace

size_t ElementSearch::Length() {
  FindUpTo(SIZE_MAX);
  return found_.size();
}

Element* ElementSearch::Item(size_t index) {
  FindUpTo(index);
  return index < found_.size() ? found_[index] : nullptr;
}

void ElementSearch::FindUpTo(size_t index) {
  if (!has_begun_) {
    has_begun_ = true;
    found_.clear();
    last_seen_ = &root_;
    Tree::MarkAsSeenByCollection(root_);
    AddWeak(root_.EnsureRareData().begun_searches, *this);
  }
  while (last_seen_ && found_.size() <= index) {
    Element* element = NextElementInTree(*last_seen_, &root_);
    last_seen_ = element;
    if (!element) return;
    Tree::MarkAsSeenByCollection(*element);
    if (filter_(*element)) found_.push_back(element);
  }
}

void ElementSearch::RestartAll(RareData& data) {
  ForEachAlive(data.begun_searches, [](ElementSearch& search) { search.has_begun_ = false; });
  data.begun_searches.clear();
}

void ElementSearch::DidChangeAttribute(const Element& element, Atom name) {
  if (!Tree::IsSeenByCollection(element)) return;
  const std::optional<Depends> concerned = WhatDependsOn(name);
  if (!concerned) return;
  for (Node* each = element.parent(); each && Tree::IsSeenByCollection(*each);
       each = each->parent()) {
    if (!each->rare_data()) continue;
    std::erase_if(each->rare_data()->begun_searches, [&](const script::Weak<ElementSearch>& weak) {
      ElementSearch* search = weak.get();
      if (search && search->depends_ == *concerned) search->has_begun_ = false;
      return !search || !search->has_begun_;
    });
  }
}

}  // namespace dom
