#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/dom/mutation_observer.h"

namespace dom {

class NodeList;

// One change, as one observer is told of it.
class MutationRecord : public script::Object {
 public:
  static const script::Interface<MutationRecord> kInterface;

  // A list whose NodeList is made only if script asks for it.
  struct Nodes {
    NodeList& AsList();
    void Trace(script::Tracer& tracer) const;

    std::vector<Node*> nodes;
    NodeList* list = nullptr;
  };

  MutationRecord(MutationType type, Node& target) : type(type), target(&target) {}
  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(target, added, removed, previous_sibling, next_sibling);
  }

  MutationType type;
  Node* target;
  Nodes added;
  Nodes removed;
  Node* previous_sibling = nullptr;
  Node* next_sibling = nullptr;
  QualifiedName attribute;
  std::optional<std::string> old_value;
};

}  // namespace dom
