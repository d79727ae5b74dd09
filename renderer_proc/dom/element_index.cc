#include "renderer_proc/dom/element_index.h"

#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "script/convert.h"
#include "script/reflect.h"

namespace dom {

namespace {

// Makes `document.signUp` the <form name=signUp>.
//
// Simplified: it is an ordinary property, so that no other use of `document` pays for a look-up. It
// hides none of the document's members, and of several elements it gives the newest.
void SetNamedProperty(const Document& document, Atom name, const script::Value& element) {
  const script::Value key = script::Value::From(name.text());
  for (script::Value each = document.wrapper(); (each = script::GetPrototype(each)).is_object();) {
    if (script::GetOwnProperty(each, key)) return;
  }
  try {
    document.wrapper().get().Define(name.text(), element);
  } catch (const script::Exception&) {
    // Script has frozen the document.
  }
}

}  // namespace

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

void ChangeExposedName(Element& element, Atom from, Atom to) {
  if (from == to) return;
  const Document& document = element.document();
  document.names().Remove(from, element);
  document.names().Add(to, element);
  if (!from.empty() && document.names().Count(from) == 0) SetNamedProperty(document, from, {});
  if (!to.empty()) SetNamedProperty(document, to, element.wrapper());
}

void AddToIndexes(Element& element) {
  if (ContainingShadowRoot(element)) return;
  element.document().ids().Add(element.id(), element);
  ChangeExposedName(element, {}, ExposedName(element));
}

void RemoveFromIndexes(Element& element) {
  if (ContainingShadowRoot(element)) return;
  element.document().ids().Remove(element.id(), element);
  ChangeExposedName(element, ExposedName(element), {});
}

}  // namespace dom
