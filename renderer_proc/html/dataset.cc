#include "renderer_proc/html/dataset.h"

#include "renderer_proc/dom/rare_data.h"
#include "script/bindings.h"

namespace html {
namespace {

constexpr std::string_view kPrefix = "data-";

dom::Element& ElementOf(script::Object& dataset) {
  return static_cast<Dataset&>(dataset).element();
}

bool IsDashAndLetter(std::string_view text, size_t at) {
  return text[at] == '-' && at + 1 < text.size() && absl::ascii_islower(text[at + 1]);
}

// Nothing for a name that no attribute gives.
std::optional<std::string> ToAttributeName(const std::string& property) {
  std::string name(kPrefix);
  for (size_t i = 0; i < property.size(); ++i) {
    if (IsDashAndLetter(property, i)) return std::nullopt;
    if (absl::ascii_isupper(property[i])) name += '-';
    name += absl::ascii_tolower(property[i]);
  }
  return name;
}

std::vector<std::string> Names(script::Object& dataset) {
  std::vector<std::string> properties;
  for (const dom::Attribute& attribute : ElementOf(dataset).attributes_with_stale_style()) {
    const std::string& name = attribute.name.local_name.text();
    if (!name.starts_with(kPrefix) || std::ranges::any_of(name, absl::ascii_isupper)) continue;
    std::string& property = properties.emplace_back();
    for (size_t i = kPrefix.size(); i < name.size(); ++i) {
      property += IsDashAndLetter(name, i) ? absl::ascii_toupper(name[++i]) : name[i];
    }
  }
  return properties;
}

dom::Atom FindName(const std::string& property) {
  return dom::Atom::Find(ToAttributeName(property).value_or(""));
}

std::optional<script::Value> Get(script::Object& dataset, const std::string& property) {
  const std::string* value = ElementOf(dataset).FindAttribute(FindName(property));
  return value ? std::optional(script::Value::From(*value)) : std::nullopt;
}

void Set(script::Object& dataset, const std::string& property, const script::Value& value) {
  std::string text = value.As<std::string>();
  const std::optional<std::string> name = ToAttributeName(property);
  const auto refuse = [&](const char* error, const std::string& what) {
    return script::DomException(
        error, "Failed to set a named property '" + property + "' on 'DOMStringMap': " + what);
  };
  if (!name) throw refuse("SyntaxError", "'" + property + "' is not a valid property name.");
  if (!dom::IsValidLocalName(*name, dom::NameKind::kAttribute)) {
    throw refuse("InvalidCharacterError", "'" + *name + "' is not a valid attribute name.");
  }
  ElementOf(dataset).SetAttribute(dom::Atom(*name), std::move(text));
}

void Remove(script::Object& dataset, const std::string& property) {
  ElementOf(dataset).RemoveAttribute(FindName(property));
}

}  // namespace

const script::Interface<Dataset> Dataset::kInterface(
    "DOMStringMap", nullptr, [](script::Members& members) {
      members.Named(
          {.names = Names, .get = Get, .set = Set, .remove = Remove, .override_builtins = true});
    });

Dataset& Dataset::Of(dom::Element& element) {
  return dom::SameObject(element, "dataset"_atom,
                         [&]() -> auto& { return script::New<Dataset>(element); });
}

}  // namespace html
