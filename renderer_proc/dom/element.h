#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "renderer_proc/dom/names.h"
#include "renderer_proc/dom/node.h"

namespace dom {

class DocumentFragment;

struct Attribute {
  QualifiedName name;
  std::string value;
};

// What pseudo-classes ask of an element. Whoever knows sets it: input/, forms/ or html/.
enum class State : uint32_t {
  kHover = 1 << 0,
  kActive = 1 << 1,
  kFocus = 1 << 2,
  kFocusVisible = 1 << 3,
  kFocusWithin = 1 << 4,
  kChecked = 1 << 5,
  kIndeterminate = 1 << 6,
  kDisabled = 1 << 7,
  kPlaceholderShown = 1 << 8,
  kInvalid = 1 << 9,
  kValid = 1 << 10,
  kTarget = 1 << 11,
  kOpen = 1 << 12,
  kModal = 1 << 13,
  // A custom element that has not been upgraded: the opposite of :defined.
  kUndefined = 1 << 14,
  kPopoverOpen = 1 << 15,
};

// What css/ keeps on an element. Its destructor must touch no other Object.
class StyleSlot {
 public:
  virtual ~StyleSlot() = default;
  virtual void Trace(script::Tracer& tracer) const = 0;
  // The text of the `style` attribute, asked for after Element::InvalidateStyleAttribute.
  virtual std::string SerializeStyleAttribute() const = 0;
  // The attribute was set or removed (null) in another way, connected or not.
  virtual void DidSetStyleAttribute(const std::string* value) = 0;
};

// What an element is made from. Document::CreateElement chooses its class.
struct ElementInit {
  Document& document;
  QualifiedName name;
};

class Element : public Node {
 public:
  static const script::Interface<Element> kInterface;
  explicit Element(const ElementInit& init);

  const QualifiedName& name() const { return name_; }
  Atom local_name() const { return name_.local_name; }
  bool is_html() const { return is_html_; }
  bool is_svg() const { return name_.namespace_uri == SvgNamespace(); }
  // Whether this is the HTML element of that name.
  bool Is(Atom local_name) const { return name_.local_name == local_name && is_html_; }
  std::string NodeName() const override;

  Atom id() const { return id_; }
  // Without repeats.
  std::span<const Atom> classes() const { return {classes_.data(), classes_.size()}; }
  bool HasClass(Atom name) const;

  // Attributes in no namespace. What is returned is good until an attribute changes.
  const std::string* FindAttribute(Atom name) const { return FindAttributeNs({}, name); }
  bool HasAttribute(Atom name) const { return FindAttribute(name) != nullptr; }
  // Empty when absent.
  const std::string& GetAttribute(Atom name) const;
  void SetAttribute(Atom name, std::string value) { SetAttributeNs({name}, std::move(value)); }
  void RemoveAttribute(Atom name) { RemoveAttributeNs({}, name); }
  void ToggleAttribute(Atom name, bool present);

  const std::string* FindAttributeNs(Atom namespace_uri, Atom local_name) const;
  void SetAttributeNs(const QualifiedName& name, std::string value);
  void RemoveAttributeNs(Atom namespace_uri, Atom local_name);
  std::span<const Attribute> attributes() const;
  // Without bringing the text of `style` up to date.
  std::span<const Attribute> attributes_with_stale_style() const { return attributes_; }
  // For an element that is new, which nothing observes yet.
  void AdoptAttributes(std::vector<Attribute> attributes);

  bool HasState(State state) const { return (states_ & static_cast<uint32_t>(state)) != 0; }
  void SetState(State state, bool on);
  // Tells observers that what a replaced element or a control shows has changed.
  void NotifyContentChanged();

  StyleSlot* style_slot() const { return style_slot_.get(); }
  void set_style_slot(std::unique_ptr<StyleSlot> slot) { style_slot_ = std::move(slot); }
  // Around a change through `element.style`. The attribute's text is made only when it is read,
  // or at once for a MutationObserver. Tree observers are not told.
  void WillChangeInlineStyle();
  void InvalidateStyleAttribute();

  // The form that a control belongs to, whose names its event handler attributes see.
  virtual Element* FormOwner() const { return nullptr; }

  // Null unless this is a <template>.
  virtual DocumentFragment* TemplateContent() const { return nullptr; }

  // Called by the parser on an element that it made: before its attributes, and at its end tag.
  virtual void DidStartParsing() {}
  virtual void DidFinishParsing() {}

  Node& CloneInto(Document& document) const override;
  web::EventTarget* TargetOfEventHandler(std::string_view type) override;
  std::vector<script::Value> EventHandlerScopes() override;
  void Trace(script::Tracer& tracer) const override;

 protected:
  // For an attribute in no namespace, connected or not. Null means absent. An override calls its
  // base class's first.
  virtual void AttributeChanged(Atom name, const std::string* old_value, const std::string* value);
  // DOM's "cloning steps": `copy` is of this class and has its attributes.
  virtual void CopyStateTo(Element& /*copy*/) const {}

 private:
  Attribute* Find(Atom namespace_uri, Atom local_name) const;
  void UpdateStyleAttribute() const;
  void UpdateIdOrClasses(Atom name, const std::string* old_value, const std::string* value);
  void DidChangeAttribute(const QualifiedName& name, const std::string* old_value,
                          const std::string* value);

  QualifiedName name_;
  Atom id_;
  absl::InlinedVector<Atom, 2> classes_;
  mutable std::vector<Attribute> attributes_;
  std::unique_ptr<StyleSlot> style_slot_;
  uint32_t states_ = 0;
  bool is_html_;
  mutable bool is_style_attribute_stale_ = false;
};

// The bases of all HTML and SVG elements, here so that css/ can extend them. html/ gives them
// most of their members.
class HtmlElement : public Element {
 public:
  static const script::Interface<HtmlElement> kInterface;
  using Element::Element;
};
class SvgElement : public Element {
 public:
  static const script::Interface<SvgElement> kInterface;
  using Element::Element;
};

// Null when it is null or another kind of node.
inline Element* AsElement(const Node* node) {
  return node && node->is_element() ? static_cast<Element*>(const_cast<Node*>(node)) : nullptr;
}
inline bool IsHtmlElement(const Node* node, Atom local_name) {
  return node && node->is_element() && static_cast<const Element*>(node)->Is(local_name);
}
inline Element* Node::parent_element() const { return AsElement(parent_); }

}  // namespace dom
