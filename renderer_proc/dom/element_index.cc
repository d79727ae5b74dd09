#include "renderer_proc/dom/element_index.h"

#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"

namespace dom {

void ElementIndex::Add(Atom key, Element& element) {
  if (key.empty()) return;
  Entry& entry = entries_[key];
  entry.first = ++entry.count == 1 ? &element : nullptr;
}

void ElementIndex::Remove(Atom key, const Element& element) {
  if (key.empty()) return;
  const auto found = entries_.find(key);
  if (--found->second.count == 0) {
    entries_.erase(found);
  } else if (found->second.first == &element) {
    found->second.first = nullptr;
  }
}

Element* ElementIndex::First(Atom key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  Element*& first = found->second.first;
  if (first) return first;
  for (Element& element : DescendantElements(document_)) {
    if (key_of_(element) == key) return first = &element;
  }
  return nullptr;
}

size_t ElementIndex::Count(Atom key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? 0 : found->second.count;
}

void ElementIndex::AppendKeys(std::vector<std::string>& keys) const {
  for (const auto& [key, entry] : entries_) keys.push_back(key.text());
}

bool HasExposedName(const Element& element) {
  return element.Is("form"_atom) || element.Is("img"_atom) || element.Is("embed"_atom) ||
         element.Is("object"_atom);
}

Atom ExposedName(const Element& element) {
  if (element.attributes_with_stale_style().empty() || !HasExposedName(element)) return {};
  return Atom(element.GetAttribute("name"_atom));
}

void AddToIndexes(Element& element) {
  element.document().ids().Add(element.id(), element);
  element.document().names().Add(ExposedName(element), element);
}

void RemoveFromIndexes(const Element& element) {
  element.document().ids().Remove(element.id(), element);
  element.document().names().Remove(ExposedName(element), element);
}

}  // namespace dom
