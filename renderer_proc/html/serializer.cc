#include "renderer_proc/html/serializer.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"

namespace html {
namespace {

using dom::Element;
using dom::Node;

bool IsOneOf(const Node* node, std::span<const dom::Atom> names) {
  const Element* element = dom::AsElement(node);
  return element && element->is_html() &&
         std::ranges::find(names, element->local_name()) != names.end();
}

bool IsVoid(const Node& node) {
  static const std::array names = {
      "area"_atom,  "base"_atom,  "basefont"_atom, "bgsound"_atom, "br"_atom,    "col"_atom,
      "embed"_atom, "frame"_atom, "hr"_atom,       "img"_atom,     "input"_atom, "keygen"_atom,
      "link"_atom,  "meta"_atom,  "param"_atom,    "source"_atom,  "track"_atom, "wbr"_atom};
  return IsOneOf(&node, names);
}

bool HoldsRawText(const Node* node) {
  static const std::array names = {"style"_atom,   "script"_atom,   "xmp"_atom,      "iframe"_atom,
                                   "noembed"_atom, "noframes"_atom, "plaintext"_atom};
  return IsOneOf(node, names) ||
         (dom::IsHtmlElement(node, "noscript"_atom) && node->document().is_active());
}

const Node* FirstChildToWrite(const Node& node, Syntax syntax) {
  const Element* element = dom::AsElement(&node);
  const Node* content = element ? element->TemplateContent() : nullptr;
  return syntax == Syntax::kHtml && IsVoid(node) ? nullptr
                                                 : (content ? *content : node).first_child();
}

class Serializer {
 public:
  explicit Serializer(Syntax syntax) : syntax_(syntax), is_xml_(syntax == Syntax::kXml) {}

  // `first`, and with `and_siblings` all that follow it.
  std::string Write(const Node* first, bool and_siblings) && {
    for (const Node* node = first; node || !open_.empty();) {
      if (!node) {
        node = open_.back().element;
        WriteEndTag();
      } else if (const Element* element = dom::AsElement(node)) {
        WriteStartTag(*element);
        node = FirstChildToWrite(*element, syntax_);
        continue;
      } else {
        WriteLeaf(*node);
      }
      node = and_siblings || !open_.empty() ? node->next_sibling() : nullptr;
    }
    return std::move(out_);
  }

 private:
  struct OpenElement {
    const Element* element;
    size_t outer_namespaces;
    bool needs_end_tag;
  };

  void WriteName(const dom::QualifiedName& name) {
    if (!name.prefix.empty()) out_.append(name.prefix.text()).append(":");
    out_ += name.local_name.text();
  }

  void WriteAttribute(const dom::QualifiedName& name, std::string_view value) {
    out_ += ' ';
    WriteName(name);
    out_ += "=\"";
    WriteEscaped(value, is_xml_ ? "&<>\"\n\t" : "&<>\"\xC2");
    out_ += '"';
  }

  void WriteStartTag(const Element& element) {
    const bool is_void = IsVoid(element);
    const bool closes_itself = is_xml_ && !element.first_child() && (is_void || !element.is_html());
    open_.push_back({&element, namespaces_.size(), is_xml_ ? !closes_itself : !is_void});
    out_ += '<';
    WriteName(element.name());
    if (is_xml_) DeclareNamespaces(element);
    for (const auto& [name, value] : element.attributes()) WriteAttribute(name, value);
    out_ += !closes_itself ? ">" : is_void ? " />" : "/>";
  }

  void WriteEndTag() {
    const auto [element, outer_namespaces, needs_end_tag] = open_.back();
    open_.pop_back();
    namespaces_.resize(outer_namespaces);
    if (!needs_end_tag) return;
    out_ += "</";
    WriteName(element->name());
    out_ += '>';
  }

  // Adds the `xmlns` attributes that the element's names need and do not have.
  void DeclareNamespaces(const Element& element) {
    for (const auto& [name, value] : element.attributes()) {
      if (name.prefix == "xmlns"_atom) namespaces_.emplace_back(name.local_name, value);
      if (name.Spells("xmlns")) namespaces_.emplace_back(dom::Atom(), value);
    }
    if (!element.HasAttribute("xmlns"_atom)) DeclareNamespaceOf(element.name());
    for (const auto& [name, value] : element.attributes()) {
      if (!name.prefix.empty() && !name.prefix.text().starts_with("xml")) DeclareNamespaceOf(name);
    }
  }

  void DeclareNamespaceOf(const dom::QualifiedName& name) {
    const auto known = std::find_if(namespaces_.rbegin(), namespaces_.rend(),
                                    [&](const auto& each) { return each.first == name.prefix; });
    if ((known == namespaces_.rend() ? dom::Atom() : known->second) == name.namespace_uri) return;
    namespaces_.emplace_back(name.prefix, name.namespace_uri);
    WriteAttribute(name.prefix.empty() ? dom::QualifiedName{"xmlns"_atom}
                                       : dom::QualifiedName{name.prefix, {}, "xmlns"_atom},
                   name.namespace_uri.text());
  }

  void WriteLeaf(const Node& node) {
    const dom::CharacterData* data = dom::AsCharacterData(&node);
    if (is_xml_ && node.type() == dom::NodeType::kCdataSection) {
      base::StrAppend(out_, "<![CDATA[", data->data(), "]]>");
    } else if (node.is_text()) {
      WriteEscaped(data->data(), is_xml_ ? "&<>" : HoldsRawText(node.parent()) ? "" : "&<>\xC2");
    } else if (node.type() == dom::NodeType::kComment) {
      base::StrAppend(out_, "<!--", data->data(), "-->");
    } else if (data) {
      base::StrAppend(out_, "<?", node.NodeName(), " ", data->data(), "?>");
    } else if (node.type() == dom::NodeType::kDocumentType) {
      base::StrAppend(out_, "<!DOCTYPE ", node.NodeName(), ">");
    }
  }

  // The byte C2 starts a no-break space, among others.
  void WriteEscaped(std::string_view text, std::string_view special) {
    static constexpr auto kEscapes = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\n", "&#10;"},
        {"\t", "&#9;"},
        {"\xC2\xA0", "&nbsp;"},
        {"\xC2", "\xC2"},
    });
    for (size_t at = 0; (at = text.find_first_of(special)) != std::string_view::npos;) {
      const auto& [from, to] = *std::ranges::find_if(
          kEscapes, [&](const auto& escape) { return text.substr(at).starts_with(escape.first); });
      out_.append(text.substr(0, at)).append(to);
      text.remove_prefix(at + from.size());
    }
    out_ += text;
  }

  Syntax syntax_;
  bool is_xml_;
  std::vector<OpenElement> open_;
  // The prefixes that are declared, with their namespaces, innermost last.
  std::vector<std::pair<dom::Atom, dom::Atom>> namespaces_;
  std::string out_;
};

}  // namespace

std::string SerializeChildren(const Node& node, Syntax syntax) {
  return Serializer(syntax).Write(FirstChildToWrite(node, syntax), true);
}

std::string Serialize(const Node& node, Syntax syntax) {
  if (node.is_document() || node.is_fragment()) return SerializeChildren(node, syntax);
  return Serializer(syntax).Write(&node, false);
}

}  // namespace html
