#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer_proc/dom/atom.h"

namespace dom {

inline Atom HtmlNamespace() { return "http://www.w3.org/1999/xhtml"_atom; }
inline Atom SvgNamespace() { return "http://www.w3.org/2000/svg"_atom; }
inline Atom MathMlNamespace() { return "http://www.w3.org/1998/Math/MathML"_atom; }
inline Atom XlinkNamespace() { return "http://www.w3.org/1999/xlink"_atom; }
inline Atom XmlNamespace() { return "http://www.w3.org/XML/1998/namespace"_atom; }
inline Atom XmlnsNamespace() { return "http://www.w3.org/2000/xmlns/"_atom; }

// The name of an element or an attribute.
struct QualifiedName {
  Atom local_name;
  Atom namespace_uri;
  Atom prefix;

  // "prefix:local_name", or the local name alone.
  std::string ToString() const;
  bool Spells(std::string_view qualified_name) const;
};

// Null for the empty atom, as script sees a namespace or a prefix.
std::optional<std::string_view> OrNull(Atom atom);

enum class NameKind { kElement, kAttribute };
bool IsValidLocalName(std::string_view name, NameKind kind);
// DOM's "validate and extract". Throws an InvalidCharacterError or a NamespaceError.
QualifiedName ValidateAndExtract(std::string_view namespace_uri, std::string_view qualified_name,
                                 NameKind kind);

}  // namespace dom
