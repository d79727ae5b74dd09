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

const Node* FirstChildToWrite(const Node& node) {
  const Element* element = dom::AsElement(&node);
  const Node* content = element ? element->TemplateContent() : nullptr;
  return IsVoid(node) ? nullptr : (content ? *content : node).first_child();
}

class Serializer {
 public:
  // `first`, and with `and_siblings` all that follow it.
  std::string Write(const Node* first, bool and_siblings) && {
    std::vector<const Element*> open;
    for (const Node* node = first; node || !open.empty();) {
      if (!node) {
        node = open.back();
        open.pop_back();
        if (!IsVoid(*node)) WriteTag("</", *dom::AsElement(node), {});
      } else if (const Element* element = dom::AsElement(node)) {
        WriteTag("<", *element, element->attributes());
        open.push_back(element);
        node = FirstChildToWrite(*element);
        continue;
      } else {
        WriteLeaf(*node);
      }
      node = and_siblings || !open.empty() ? node->next_sibling() : nullptr;
    }
    return std::move(out_);
  }

 private:
  void WriteName(const dom::QualifiedName& name) {
    if (!name.prefix.empty()) out_.append(name.prefix.text()).append(":");
    out_ += name.local_name.text();
  }

  void WriteTag(const char* opening, const Element& element,
                std::span<const dom::Attribute> attributes) {
    out_ += opening;
    WriteName(element.name());
    for (const auto& [name, value] : attributes) {
      out_ += ' ';
      WriteName(name);
      out_ += "=\"";
      WriteEscaped(value, "&<>\"\xC2");
      out_ += '"';
    }
    out_ += '>';
  }

  void WriteLeaf(const Node& node) {
    const dom::CharacterData* data = dom::AsCharacterData(&node);
    if (node.is_text()) {
      WriteEscaped(data->data(), HoldsRawText(node.parent()) ? "" : "&<>\xC2");
    } else if (node.type() == dom::NodeType::kComment) {
      base::StrAppend(out_, "<!--", data->data(), "-->");
    } else if (data) {
      base::StrAppend(out_, "<?", node.NodeName(), " ", data->data(), "?>");
    } else {
      base::StrAppend(out_, "<!DOCTYPE ", node.NodeName(), ">");
    }
  }

  // The byte C2 starts a no-break space, among others.
  void WriteEscaped(std::string_view text, std::string_view special) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes = {{
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\xC2\xA0", "&nbsp;"},
        {"\xC2", "\xC2"},
    }};
    for (size_t at = 0; (at = text.find_first_of(special)) != std::string_view::npos;) {
      const auto& [from, to] = *std::ranges::find_if(
          kEscapes, [&](const auto& escape) { return text.substr(at).starts_with(escape.first); });
      out_.append(text.substr(0, at)).append(to);
      text.remove_prefix(at + from.size());
    }
    out_ += text;
  }

  std::string out_;
};

}  // namespace

std::string SerializeChildren(const Node& node) {
  return Serializer().Write(FirstChildToWrite(node), true);
}
std::string Serialize(const Node& node) { return Serializer().Write(&node, false); }

}  // namespace html
