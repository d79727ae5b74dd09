#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/element.h"

namespace dom {

// Finds a document's connected elements by a key, such as their id.
class ElementIndex {
 public:
  using KeyOf = Atom (*)(const Element&);
  ElementIndex(const Document& document, KeyOf key_of) : document_(document), key_of_(key_of) {}

  // An empty key is ignored.
  void Add(Atom key, Element& element);
  void Remove(Atom key, const Element& element);

  // In tree order.
  Element* First(Atom key);
  size_t Count(Atom key) const;
  void AppendKeys(std::vector<std::string>& keys) const;

 private:
  struct Entry {
    // Null when several have the key and the tree has not been searched since they changed.
    Element* first = nullptr;
    size_t count = 0;
  };

  const Document& document_;
  KeyOf key_of_;
  absl::flat_hash_map<Atom, Entry> entries_;
};

// Whether the element's `name` makes it a property of the window, as a form's or an image's does.
bool HasExposedName(const Element& element);
// That name, or the empty atom.
Atom ExposedName(const Element& element);

// For a connected element.
void ChangeExposedName(Element& element, Atom from, Atom to);
void AddToIndexes(Element& element);
void RemoveFromIndexes(Element& element);

}  // namespace dom
