#include "renderer_proc/dom/element.h"

#include "absl/container/flat_hash_set.h"
#include "base/strings.h"
#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/element_index.h"
#include "renderer_proc/dom/element_search.h"
#include "renderer_proc/dom/mutation_observer.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/slots.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/web/events/handler_names.h"

namespace dom {
namespace {

bool IsWhitespace(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; }

void ParseClasses(std::string_view text, absl::InlinedVector<Atom, 2>& classes) {
  // Past this many, searching the list for repeats would cost more than a set.
  constexpr size_t kShortList = 32;
  absl::flat_hash_set<Atom> seen;
  classes.clear();
  for (const char *start = text.begin(), *end = start; end != text.end(); start = end) {
    start = std::find_if_not(start, text.end(), IsWhitespace);
    end = std::find_if(start, text.end(), IsWhitespace);
    const Atom name(std::string_view(start, end));
    if (classes.size() == kShortList) seen.insert(classes.begin(), classes.end());
    const bool is_new =
        seen.empty() ? std::ranges::count(classes, name) == 0 : seen.insert(name).second;
    if (is_new && !name.empty()) classes.push_back(name);
  }
}

bool ReflectsWindowHandler(const Element& element, std::string_view type) {
  return (element.Is("body"_atom) || element.Is("frameset"_atom)) &&
         web::IsWindowReflectingType(type);
}

}  // namespace

Element::Element(const ElementInit& init)
    : Node(NodeType::kElement, &init.document),
      name_(init.name),
      is_html_(init.name.namespace_uri == HtmlNamespace()) {}

std::string Element::NodeName() const {
  return is_html_ && document().is_html() ? base::ToUpper(name_.ToString()) : name_.ToString();
}

bool Element::HasClass(Atom name) const {
  return std::ranges::find(classes_, name) != classes_.end();
}

Attribute* Element::Find(Atom namespace_uri, Atom local_name) const {
  if (is_style_attribute_stale_ && local_name == "style"_atom) UpdateStyleAttribute();
  for (Attribute& attribute : attributes_) {
    if (attribute.name.local_name == local_name && attribute.name.namespace_uri == namespace_uri) {
      return &attribute;
    }
  }
  return nullptr;
}

const std::string* Element::FindAttributeNs(Atom namespace_uri, Atom local_name) const {
  const Attribute* attribute = Find(namespace_uri, local_name);
  return attribute ? &attribute->value : nullptr;
}

const std::string& Element::GetAttribute(Atom name) const {
  const std::string* value = FindAttribute(name);
  return value ? *value : Atom().text();
}

std::span<const Attribute> Element::attributes() const {
  if (is_style_attribute_stale_) UpdateStyleAttribute();
  return attributes_;
}

void Element::SetAttributeNs(const QualifiedName& name, std::string value) {
  // The steps that follow may set other attributes, and move this one, so they get `value`.
  if (Attribute* attribute = Find(name.namespace_uri, name.local_name)) {
    const std::string old_value = std::exchange(attribute->value, value);
    return DidChangeAttribute(QualifiedName(attribute->name), &old_value, &value);
  }
  attributes_.push_back({name, value});
  DidChangeAttribute(name, nullptr, &value);
}

void Element::RemoveAttributeNs(Atom namespace_uri, Atom local_name) {
  Attribute* attribute = Find(namespace_uri, local_name);
  if (!attribute) return;
  const Attribute old = std::move(*attribute);
  attributes_.erase(attributes_.begin() + (attribute - attributes_.data()));
  Attr::DidRemove(*this, old);
  DidChangeAttribute(old.name, &old.value, nullptr);
}

void Element::ToggleAttribute(Atom name, bool present) {
  present ? SetAttribute(name, "") : RemoveAttribute(name);
}

void Element::AdoptAttributes(std::vector<Attribute> attributes) {
  attributes_ = std::move(attributes);
  for (size_t i = 0, count = attributes_.size(); i < std::min(count, attributes_.size()); ++i) {
    if (!attributes_[i].name.namespace_uri.empty()) continue;
    const Attribute attribute = attributes_[i];
    UpdateIdOrClasses(attribute.name.local_name, nullptr, &attribute.value);
    AttributeChanged(attribute.name.local_name, nullptr, &attribute.value);
  }
}

void Element::DidChangeAttribute(const QualifiedName& name, const std::string* old_value,
                                 const std::string* value) {
  const bool is_plain = name.namespace_uri.empty();
  if (IsObserved(*this, MutationType::kAttributes)) QueueAttributeMutation(*this, name, old_value);
  if (!old_value || !value || *old_value != *value) {
    if (is_plain) {
      UpdateIdOrClasses(name.local_name, old_value, value);
      ElementSearch::DidChangeAttribute(*this, name.local_name);
      DidChangeAttributeForSlots(*this, name.local_name);
    }
    if (is_connected()) {
      for (TreeObserver* observer : document().observers()) {
        observer->DidChangeAttribute(*this, name.local_name, old_value);
      }
    }
  }
  if (is_plain) AttributeChanged(name.local_name, old_value, value);
  window().state().RunReactions();
}

void Element::UpdateIdOrClasses(Atom name, const std::string* old_value, const std::string* value) {
  const auto to_atom = [](const std::string* text) { return text ? Atom(*text) : Atom(); };
  const bool is_indexed = is_connected() && !ContainingShadowRoot(*this);
  if (name == "class"_atom) {
    ParseClasses(value ? *value : std::string_view(), classes_);
  } else if (name == "id"_atom) {
    const Atom old_id = std::exchange(id_, to_atom(value));
    if (!is_indexed) return;
    document().ids().Remove(old_id, *this);
    document().ids().Add(id_, *this);
  } else if (name == "name"_atom && is_indexed && HasExposedName(*this)) {
    ChangeExposedName(*this, to_atom(old_value), to_atom(value));
  }
}

void Element::AttributeChanged(Atom name, const std::string* /*old_value*/,
                               const std::string* value) {
  if (name == "style"_atom && style_slot_) style_slot_->DidSetStyleAttribute(value);
  if (!name.text().starts_with("on")) return;
  const std::string_view type = std::string_view(name.text()).substr(2);
  if (!web::IsGlobalEventHandlerType(type) && !ReflectsWindowHandler(*this, type)) return;
  if (!value) return SetEventHandler(type, script::Value::Null());
  const std::optional<script::Location>& parsed_at = window().state().parser_location;
  SetEventHandlerSource(type, *value, parsed_at.value_or(script::Location{window().url(), 1, 1}));
}

void Element::WillChangeInlineStyle() {
  // An observer may want the text as it was before the change.
  if (is_style_attribute_stale_ && IsObserved(*this, MutationType::kAttributes)) {
    UpdateStyleAttribute();
  }
}

void Element::InvalidateStyleAttribute() {
  if (IsObserved(*this, MutationType::kAttributes)) {
    QueueAttributeMutation(*this, {"style"_atom}, FindAttribute("style"_atom));
  }
  is_style_attribute_stale_ = true;
}

void Element::UpdateStyleAttribute() const {
  is_style_attribute_stale_ = false;
  std::string text = style_slot_->SerializeStyleAttribute();
  if (Attribute* attribute = Find({}, "style"_atom)) {
    attribute->value = std::move(text);
  } else {
    attributes_.push_back({{"style"_atom}, std::move(text)});
  }
}

void Element::SetState(State state, bool on) {
  if (HasState(state) == on) return;
  states_ ^= static_cast<uint32_t>(state);
  if (!is_connected()) return;
  for (TreeObserver* observer : document().observers()) observer->DidChangeState(*this, state);
}

void Element::NotifyContentChanged() {
  if (!is_connected()) return;
  for (TreeObserver* observer : document().observers()) observer->DidChangeContent(*this);
}

Node& Element::CloneInto(Document& document) const {
  Element& copy = document.CreateElementNs(name_);
  const std::span<const Attribute> all = attributes();
  if (!all.empty()) copy.AdoptAttributes({all.begin(), all.end()});
  CopyStateTo(copy);
  return copy;
}

web::EventTarget* Element::TargetOfEventHandler(std::string_view type) {
  if (!ReflectsWindowHandler(*this, type)) return this;
  return document().is_active() ? &window() : nullptr;
}

std::vector<script::Value> Element::EventHandlerScopes() {
  std::vector<script::Value> scopes = {wrapper().get()};
  if (const Element* form = FormOwner()) scopes.push_back(form->wrapper().get());
  scopes.push_back(document().wrapper().get());
  return scopes;
}

void Element::Trace(script::Tracer& tracer) const {
  Node::Trace(tracer);
  tracer.Visit(style_slot_);
}

}  // namespace dom
