#pragma once

#include <string>

#include "renderer_proc/dom/element.h"

namespace dom {

// An attribute as a node. One is made only when script asks, and shows its element's value.
class Attr : public Node {
 public:
  static const script::Interface<Attr> kInterface;
  Attr(Document& document, const QualifiedName& name, std::string value = {})
      : Node(NodeType::kAttribute, &document), name_(name), value_(std::move(value)) {}

  // The node of one of the element's attributes. Null gives null.
  static Attr* Of(Element& element, const Attribute* attribute);
  // The attribute's node, if it has one, takes the value with it.
  static void DidRemove(Element& element, const Attribute& attribute);

  const QualifiedName& name() const { return name_; }
  Element* element() const { return element_; }
  const std::string& value() const;
  void SetValue(std::string value);

  // setAttributeNode. Returns the node that it replaces.
  Attr* AttachTo(Element& element);

  std::string NodeName() const override { return name_.ToString(); }
  Node& CloneInto(Document& document) const override;
  void Trace(script::Tracer& tracer) const override;

 private:
  void Bind(Element& element);

  QualifiedName name_;
  Element* element_ = nullptr;
  std::string value_;  // While there is no element.
};

// element.attributes.
class NamedNodeMap : public script::Object {
 public:
  static const script::Interface<NamedNodeMap> kInterface;
  explicit NamedNodeMap(Element& element) : element_(element) {}

  Element& element() const { return element_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(element_); }

 private:
  Element& element_;
};

// Element's getAttribute and all its kin.
void DeclareAttributeMethods(script::Members& members);

}  // namespace dom
