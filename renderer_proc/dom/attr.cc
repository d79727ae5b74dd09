#include "renderer_proc/dom/attr.h"

#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/tree.h"
#include "script/bindings.h"

namespace dom {
namespace {

bool IsSameName(const QualifiedName& a, const QualifiedName& b) {
  return a.local_name == b.local_name && a.namespace_uri == b.namespace_uri;
}

Attr* FindNode(const Element& element, const QualifiedName& name) {
  if (!element.rare_data()) return nullptr;
  for (Attr* attr : element.rare_data()->attr_nodes) {
    if (IsSameName(attr->name(), name)) return attr;
  }
  return nullptr;
}

// An HTML element's attribute names know no case.
std::string& Fold(const Element& element, std::string& name) {
  if (element.is_html() && element.document().is_html()) absl::AsciiStrToLower(&name);
  return name;
}

const Attribute* FindByName(const Element& element, std::string& name) {
  const bool is_style = Fold(element, name) == "style";
  for (const Attribute& attribute :
       is_style ? element.attributes() : element.attributes_with_stale_style()) {
    if (attribute.name.Spells(name)) return &attribute;
  }
  return nullptr;
}

const Attribute* FindByNamespace(const Element& element, const NamespaceArgument& namespace_uri,
                                 std::string_view local_name) {
  const std::string uri = namespace_uri.value_or("");
  for (const Attribute& attribute : element.attributes()) {
    const QualifiedName& name = attribute.name;
    if (name.local_name.text() == local_name && name.namespace_uri.text() == uri) return &attribute;
  }
  return nullptr;
}

std::optional<std::string_view> ValueOf(const Attribute* attribute) {
  if (!attribute) return std::nullopt;
  return attribute->value;
}

void Remove(Element& element, const Attribute* attribute) {
  if (!attribute) return;
  element.RemoveAttributeNs(attribute->name.namespace_uri, attribute->name.local_name);
}

void SetAttribute(Element& element, std::string name, std::string value) {
  if (!IsValidLocalName(name, NameKind::kAttribute)) {
    throw script::DomException("InvalidCharacterError",
                               base::StrCat("'", name, "' is not a valid attribute name."));
  }
  const Attribute* existing = FindByName(element, name);
  element.SetAttributeNs(existing ? QualifiedName(existing->name) : QualifiedName{Atom(name)},
                         std::move(value));
}

bool ToggleAttribute(Element& element, const std::string& name, std::optional<bool> force) {
  std::string folded = name;
  const Attribute* existing = FindByName(element, folded);
  const bool wanted = force.value_or(!existing);
  if (!IsValidLocalName(name, NameKind::kAttribute) || (wanted && !existing)) {
    SetAttribute(element, name, "");
  } else if (!wanted) {
    Remove(element, existing);
  }
  return wanted;
}

std::vector<std::string> AttributeNames(const Element& element) {
  std::vector<std::string> names;
  for (const Attribute& attribute : element.attributes())
    names.push_back(attribute.name.ToString());
  return names;
}

Attr* GetNode(Element& element, std::string name) {
  return Attr::Of(element, FindByName(element, name));
}

Attr* GetNodeNs(Element& element, const NamespaceArgument& uri, std::string_view local_name) {
  return Attr::Of(element, FindByNamespace(element, uri, local_name));
}

Attr& RemoveNode(Element& element, Attr& attr) {
  if (attr.element() != &element) {
    throw script::DomException("NotFoundError", "The node provided is owned by another element.");
  }
  element.RemoveAttributeNs(attr.name().namespace_uri, attr.name().local_name);
  return attr;
}

Attr& RemoveItem(Element& element, Attr* attr, std::string_view name) {
  if (attr) return RemoveNode(element, *attr);
  throw script::DomException("NotFoundError",
                             base::StrCat("No item with name '", name, "' was found."));
}

void DeclareAttr(script::Members& members) {
  members.Attribute("namespaceURI", [](Attr& self) { return OrNull(self.name().namespace_uri); });
  members.Attribute("prefix", [](Attr& self) { return OrNull(self.name().prefix); });
  members.Attribute("localName", [](Attr& self) { return self.name().local_name.text(); });
  members.Attribute("name", &Attr::NodeName);
  members.Attribute("value", &Attr::value, &Attr::SetValue);
  members.Attribute("ownerElement", &Attr::element);
  members.Attribute("specified", [](Attr&) { return true; });
}

void DeclareMap(script::Members& members) {
  using Self = NamedNodeMap;
  const auto length = [](Self& self) { return self.element().attributes().size(); };
  const auto item = [](Self& self, uint32_t index) {
    const std::span<const Attribute> all = self.element().attributes();
    return Attr::Of(self.element(), index < all.size() ? &all[index] : nullptr);
  };
  const auto set = [](Self& self, Attr& attr) { return attr.AttachTo(self.element()); };
  members.Attribute("length", length);
  members.Method("item", item);
  members.Indexed(length, item);
  members.Method("getNamedItem",
                 [](Self& self, const std::string& name) { return GetNode(self.element(), name); });
  members.Method("getNamedItemNS",
                 [](Self& self, const NamespaceArgument& uri, std::string_view name) {
                   return GetNodeNs(self.element(), uri, name);
                 });
  members.Method("setNamedItem", set);
  members.Method("setNamedItemNS", set);
  members.Method("removeNamedItem", [](Self& self, const std::string& name) {
    return &RemoveItem(self.element(), GetNode(self.element(), name), name);
  });
  members.Method("removeNamedItemNS",
                 [](Self& self, const NamespaceArgument& uri, std::string_view name) {
                   return &RemoveItem(self.element(), GetNodeNs(self.element(), uri, name), name);
                 });
  members.Named({
      .names =
          [](script::Object& self) { return AttributeNames(static_cast<Self&>(self).element()); },
      .get = [](script::Object& self, const std::string& name) -> std::optional<script::Value> {
        const Attr* attr = GetNode(static_cast<Self&>(self).element(), name);
        if (!attr || !attr->name().Spells(name)) return std::nullopt;
        return attr->wrapper().get();
      },
      .enumerable = false,
  });
}

void DeclareNamespacedMethods(script::Members& members) {
  using Uri = const NamespaceArgument&;
  members.Method("getAttributeNS", [](Element& self, Uri uri, std::string_view name) {
    return ValueOf(FindByNamespace(self, uri, name));
  });
  members.Method("hasAttributeNS", [](Element& self, Uri uri, std::string_view name) {
    return FindByNamespace(self, uri, name) != nullptr;
  });
  members.Method(
      "setAttributeNS", [](Element& self, Uri uri, std::string_view name, std::string value) {
        self.SetAttributeNs(ValidateAndExtract(uri.value_or(""), name, NameKind::kAttribute),
                            std::move(value));
      });
  members.Method("removeAttributeNS", [](Element& self, Uri uri, std::string_view name) {
    Remove(self, FindByNamespace(self, uri, name));
  });
}

}  // namespace

const script::Interface<Attr> Attr::kInterface("Attr", &Node::kInterface, DeclareAttr);
const script::Interface<NamedNodeMap> NamedNodeMap::kInterface("NamedNodeMap", nullptr, DeclareMap);

void DeclareAttributeMethods(script::Members& members) {
  members.Attribute("attributes", [](Element& self) {
    return &SameObject(self, "attributes"_atom,
                       [&]() -> auto& { return script::New<NamedNodeMap>(self); });
  });
  members.Method("hasAttributes", [](Element& self) { return !self.attributes().empty(); });
  members.Method("getAttributeNames", AttributeNames);
  members.Method("getAttribute",
                 [](Element& self, std::string name) { return ValueOf(FindByName(self, name)); });
  members.Method("hasAttribute",
                 [](Element& self, std::string name) { return FindByName(self, name) != nullptr; });
  members.Method("setAttribute", SetAttribute);
  members.Method("removeAttribute",
                 [](Element& self, std::string name) { Remove(self, FindByName(self, name)); });
  members.Method("toggleAttribute", ToggleAttribute);
  DeclareNamespacedMethods(members);

  const auto set_node = [](Element& self, Attr& attr) { return attr.AttachTo(self); };
  members.Method("getAttributeNode", GetNode);
  members.Method("getAttributeNodeNS", GetNodeNs);
  members.Method("setAttributeNode", set_node);
  members.Method("setAttributeNodeNS", set_node);
  members.Method("removeAttributeNode", RemoveNode);
}

Attr* Attr::Of(Element& element, const Attribute* attribute) {
  if (!attribute) return nullptr;
  if (Attr* existing = FindNode(element, attribute->name)) return existing;
  Attr& attr = script::New<Attr>(element.document(), attribute->name);
  attr.Bind(element);
  return &attr;
}

void Attr::DidRemove(Element& element, const Attribute& attribute) {
  Attr* attr = FindNode(element, attribute.name);
  if (!attr) return;
  std::erase(element.rare_data()->attr_nodes, attr);
  attr->element_ = nullptr;
  attr->value_ = attribute.value;
}

void Attr::Bind(Element& element) {
  element_ = &element;
  element.EnsureRareData().attr_nodes.push_back(this);
}

const std::string& Attr::value() const {
  return element_ ? *element_->FindAttributeNs(name_.namespace_uri, name_.local_name) : value_;
}

void Attr::SetValue(std::string value) {
  if (element_) return element_->SetAttributeNs(name_, std::move(value));
  value_ = std::move(value);
}

Attr* Attr::AttachTo(Element& element) {
  if (element_ == &element) return this;
  if (element_) {
    throw script::DomException("InUseAttributeError",
                               "The node provided is an attribute node that is already an "
                               "attribute of another Element; attribute nodes must be explicitly "
                               "cloned.");
  }
  const Attribute* old =
      FindByNamespace(element, name_.namespace_uri.text(), name_.local_name.text());
  Attr* replaced = Of(element, old);
  if (old) DidRemove(element, *old);
  Tree::Adopt(*this, element.document());
  Bind(element);
  element.SetAttributeNs(name_, std::move(value_));
  return replaced;
}

Node& Attr::CloneInto(Document& document) const {
  return script::New<Attr>(document, name_, value());
}

void Attr::Trace(script::Tracer& tracer) const {
  Node::Trace(tracer);
  tracer.Visit(element_);
}

}  // namespace dom
