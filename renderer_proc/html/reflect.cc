#include "renderer_proc/html/reflect.h"

#include <charconv>

#include "base/check.h"
#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/token_list.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Element;

struct Reflection {
  std::string_view property;
  dom::Atom attribute;
  std::string_view type;
  std::string_view details;
};

// Cuts off and returns what follows `separator`.
std::string_view TakeAfter(std::string_view& text, char separator) {
  const size_t at = text.find(separator);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = text.substr(at + 1);
  text = text.substr(0, at);
  return rest;
}

Reflection Parse(std::string_view item) {
  const std::string_view details = base::Trim(TakeAfter(item, '('), ")");
  const std::string_view type = TakeAfter(item, ':');
  const std::string_view attribute = TakeAfter(item, '=');
  return {item, attribute.empty() ? dom::Atom(base::ToLower(item)) : dom::Atom(attribute), type,
          details};
}

auto StringSetter(dom::Atom name) {
  return [name](Element& self, std::string value) { self.SetAttribute(name, std::move(value)); };
}

void ReflectNullable(script::Members& members, std::string_view property, dom::Atom name) {
  members.Attribute(
      property,
      [name](Element& self) {
        const std::string* value = self.FindAttribute(name);
        return value ? std::optional<std::string_view>(*value) : std::nullopt;
      },
      [name](Element& self, script::Nullable<std::string> value) {
        value ? self.SetAttribute(name, std::move(*value)) : self.RemoveAttribute(name);
      });
}

void ReflectUrl(script::Members& members, std::string_view property, dom::Atom name) {
  const auto get = [name](Element& self) -> std::string {
    const std::string* value = self.FindAttribute(name);
    if (!value) return "";
    const std::optional<net::Url> url = self.document().ResolveUrl(*value);
    return url ? url->href() : *value;
  };
  members.Attribute(property, get, StringSetter(name));
}

void ReflectInteger(script::Members& members, const Reflection& reflection) {
  const dom::Atom name = reflection.attribute;
  const int fallback = ParseInteger(reflection.details).value_or(0);
  const bool may_be_negative = reflection.type == "long";
  const bool refuses_negative = reflection.type == "limited";
  members.Attribute(
      reflection.property,
      [=](Element& self) {
        const std::optional<int> value = ParseInteger(self.GetAttribute(name));
        return value && (*value >= 0 || may_be_negative) ? *value : fallback;
      },
      [=](Element& self, int value) {
        if (value < 0 && refuses_negative) {
          throw script::DomException("IndexSizeError", base::StrCat("The value provided (", value,
                                                                    ") is not positive or 0."));
        }
        self.SetAttribute(name, std::to_string(value >= 0 || may_be_negative ? value : fallback));
      });
}

void ReflectEnum(script::Members& members, const Reflection& reflection) {
  const auto get = [name = reflection.attribute,
                    details = std::string(reflection.details)](Element& self) {
    const std::vector<std::string_view> parts = base::Split(details, ';');
    const std::string* value = self.FindAttribute(name);
    if (!value) return std::string(parts.size() > 1 ? parts[1] : "");
    for (const std::string_view known : base::Split(parts[0], '|')) {
      if (base::EqualsIgnoreCase(known, *value)) return std::string(known);
    }
    return std::string(parts.size() > 1 ? parts.back() : "");
  };
  members.Attribute(reflection.property, get, StringSetter(reflection.attribute));
}

void ReflectOne(script::Members& members, const Reflection& reflection) {
  const auto [property, attribute, type, details] = reflection;
  const dom::Atom name = attribute;
  if (type.empty()) {
    members.Attribute(
        property, [name](Element& self) -> auto& { return self.GetAttribute(name); },
        StringSetter(name));
  } else if (type == "bool") {
    members.Attribute(
        property, [name](Element& self) { return self.HasAttribute(name); },
        [name](Element& self, bool present) { self.ToggleAttribute(name, present); });
  } else if (type == "tokens") {
    members.Attribute(
        property, [name](Element& self) { return &dom::TokenList::Of(self, name); },
        StringSetter(name));
  } else if (type == "nullable") {
    ReflectNullable(members, property, name);
  } else if (type == "url") {
    ReflectUrl(members, property, name);
  } else if (type == "enum") {
    ReflectEnum(members, reflection);
  } else {
    base::Check(type == "long" || type == "unsigned" || type == "limited",
                "a reflected attribute has a known type");
    ReflectInteger(members, reflection);
  }
}

}  // namespace

void Reflect(script::Members& members, std::string_view list) {
  for (const std::string_view item : base::SplitOnWhitespace(list))
    ReflectOne(members, Parse(item));
}

std::optional<int> ParseInteger(std::string_view text) {
  text = base::Trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int value = 0;
  const std::from_chars_result result =
      std::from_chars(text.data(), text.data() + text.size(), value);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

}  // namespace html
