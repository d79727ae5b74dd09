#include "renderer_proc/dom/names.h"

#include "base/strings.h"
#include "script/exception.h"

namespace dom {
namespace {

// What would end a name in HTML's syntax.
bool EndsName(char c) {
  return c == '\0' || c == '/' || c == '>' || c == ' ' || c == '\t' || c == '\n' || c == '\f' ||
         c == '\r';
}

bool CanStartName(char c) { return c == ':' || c == '_' || !absl::ascii_isascii(c); }

void CheckNamespace(const QualifiedName& name) {
  const std::string& uri = name.namespace_uri.text();
  const bool is_xmlns = (name.prefix.empty() ? name.local_name : name.prefix) == "xmlns"_atom;
  const bool fits = (name.prefix.empty() || !uri.empty()) &&
                    (name.prefix != "xml"_atom || name.namespace_uri == XmlNamespace()) &&
                    is_xmlns == (name.namespace_uri == XmlnsNamespace());
  if (fits) return;
  throw script::DomException(
      "NamespaceError",
      base::StrCat("The namespace URI provided ('", uri,
                   "') is not valid for the qualified name provided ('", name.ToString(), "')."));
}

}  // namespace

std::string QualifiedName::ToString() const {
  return prefix.empty() ? local_name.text() : base::StrCat(prefix.text(), ":", local_name.text());
}

bool QualifiedName::Spells(std::string_view qualified_name) const {
  return prefix.empty() ? local_name.text() == qualified_name : ToString() == qualified_name;
}

std::optional<std::string_view> OrNull(Atom atom) {
  if (atom.empty()) return std::nullopt;
  return atom.text();
}

bool IsValidLocalName(std::string_view name, NameKind kind) {
  if (name.empty() || std::ranges::any_of(name, EndsName)) return false;
  if (kind == NameKind::kAttribute) return name.find('=') == std::string_view::npos;
  if (absl::ascii_isalpha(name[0])) return true;
  return CanStartName(name[0]) && std::ranges::all_of(name, [](char c) {
           return CanStartName(c) || absl::ascii_isalnum(c) || c == '-' || c == '.';
         });
}

QualifiedName ValidateAndExtract(std::string_view namespace_uri, std::string_view qualified_name,
                                 NameKind kind) {
  const size_t colon = qualified_name.find(':');
  const bool has_prefix = colon != std::string_view::npos;
  const std::string_view prefix = has_prefix ? qualified_name.substr(0, colon) : "";
  const std::string_view local_name = qualified_name.substr(has_prefix ? colon + 1 : 0);
  const bool bad_prefix = has_prefix && (prefix.empty() || std::ranges::any_of(prefix, EndsName));
  if (bad_prefix || !IsValidLocalName(local_name, kind)) {
    throw script::DomException(
        "InvalidCharacterError",
        base::StrCat("The qualified name provided ('", qualified_name, "') is not a valid name."));
  }
  const QualifiedName name{Atom(local_name), Atom(namespace_uri), Atom(prefix)};
  CheckNamespace(name);
  return name;
}

}  // namespace dom
