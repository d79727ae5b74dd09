// The only file that sees Gumbo, which does HTML's tokenizing and tree construction in one go.
#include "renderer_proc/html/parser/token.h"

#include <gumbo.h>

#include <memory_resource>

#include "absl/strings/str_replace.h"
#include "base/strings.h"

namespace html {
namespace {

// Gumbo parses as if scripts could not run. So where they can, <noscript> is given the name of an
// element whose content is always text, in a spelling that no page uses.
constexpr const char* kNoscript = "noscript";
constexpr const char* kNoscriptInDisguise = "nOFRaMeS";

// Gumbo aborts if text follows a CDATA section in an <svg> that is astray in a table. A comment
// after each section prevents that, and is taken out again.
constexpr const char* kCdataEnd = "]]>";
constexpr const char* kCdataEndWithComment = "]]><?aFtErCdAtA>";
constexpr std::string_view kTextOfThatComment = "?aFtErCdAtA";

template <typename T>
std::span<T* const> ItemsOf(const GumboVector& vector) {
  return {reinterpret_cast<T* const*>(vector.data), vector.length};
}

dom::Atom NamespaceOf(GumboNamespaceEnum gumbo_namespace) {
  if (gumbo_namespace == GUMBO_NAMESPACE_HTML) return dom::HtmlNamespace();
  return gumbo_namespace == GUMBO_NAMESPACE_SVG ? dom::SvgNamespace() : dom::MathMlNamespace();
}

dom::Atom LocalNameOf(const GumboElement& element) {
  const bool is_svg = element.tag_namespace == GUMBO_NAMESPACE_SVG;
  const bool needs_spelling = element.tag == GUMBO_TAG_UNKNOWN || element.tag == GUMBO_TAG_NOFRAMES;
  if ((!needs_spelling && !is_svg) || element.original_tag.length == 0) {
    return dom::Atom(gumbo_normalized_tagname(element.tag));
  }
  // After a stray `</>`, Gumbo's piece of the source starts too early.
  std::string_view tag(element.original_tag.data, element.original_tag.length);
  while (tag.starts_with("</>")) tag.remove_prefix(3);
  tag.remove_prefix(tag.starts_with("</") ? 2 : 1);
  tag = tag.substr(0, tag.find_first_of(" \t\n\f\r/>"));
  if (tag == kNoscriptInDisguise) return dom::Atom(kNoscript);
  const GumboStringPiece piece{tag.data(), tag.size()};
  const char* svg_name = is_svg ? gumbo_normalize_svg_tagname(&piece) : nullptr;
  return svg_name ? dom::Atom(svg_name) : dom::Atom(base::ToLower(tag));
}

dom::QualifiedName NameOf(const GumboAttribute& attribute) {
  const dom::Atom name(attribute.name);
  switch (attribute.attr_namespace) {
    case GUMBO_ATTR_NAMESPACE_XLINK:
      return {name, dom::XlinkNamespace(), "xlink"_atom};
    case GUMBO_ATTR_NAMESPACE_XML:
      return {name, dom::XmlNamespace(), "xml"_atom};
    case GUMBO_ATTR_NAMESPACE_XMLNS:
      return {name, dom::XmlnsNamespace(), name == "xmlns"_atom ? dom::Atom() : "xmlns"_atom};
    default:
      return {name};
  }
}

// One run of Gumbo. Its tree lives in an arena, so that freeing it neither recurses nor takes time.
class Gumbo {
 public:
  Gumbo(std::string_view source, Scripting scripting) : source_(source) {
    options_.allocator = [](void* arena, size_t size) {
      return static_cast<std::pmr::monotonic_buffer_resource*>(arena)->allocate(size,
                                                                                alignof(void*));
    };
    options_.deallocator = [](void*, void*) {};
    options_.userdata = &arena_;
    options_.tab_stop = 1;
    options_.max_errors = 0;
    if (scripting == Scripting::kEnabled) {
      for (const auto& [before, after] : {std::pair("<", ">"), {"<", " "}, {"</", ">"}}) {
        Disguise(base::StrCat(before, kNoscript, after),
                 base::StrCat(before, kNoscriptInDisguise, after));
      }
    }
    Disguise(kCdataEnd, kCdataEndWithComment);
  }

  void SetContext(const dom::QualifiedName& context) {
    const dom::Atom uri = context.namespace_uri;
    const GumboTag tag = gumbo_tag_enum(context.local_name.text().c_str());
    const bool is_svg = uri == dom::SvgNamespace();
    const bool is_math = uri == dom::MathMlNamespace();
    // Gumbo would take an SVG <title> for HTML's, whose content is text.
    const bool holds_html = is_svg && (tag == GUMBO_TAG_FOREIGNOBJECT || tag == GUMBO_TAG_TITLE ||
                                       tag == GUMBO_TAG_DESC);
    if ((is_svg && !holds_html) || is_math) {
      options_.fragment_namespace = is_svg ? GUMBO_NAMESPACE_SVG : GUMBO_NAMESPACE_MATHML;
      options_.fragment_context = is_svg ? GUMBO_TAG_SVG : GUMBO_TAG_MATH;
    } else {
      const bool is_known = uri == dom::HtmlNamespace() && tag != GUMBO_TAG_UNKNOWN;
      options_.fragment_context = is_known ? tag : GUMBO_TAG_DIV;
    }
  }

  const GumboOutput& Parse() {
    return *gumbo_parse_with_options(&options_, source_.empty() ? "" : source_.data(),
                                     source_.size());
  }

  void Flatten(const GumboVector& top_nodes, std::vector<Token>& tokens) const {
    std::vector<std::span<GumboNode* const>> unvisited = {ItemsOf<GumboNode>(top_nodes)};
    while (unvisited.size() > 1 || !unvisited.back().empty()) {
      if (unvisited.back().empty()) {
        unvisited.pop_back();
        tokens.push_back({Token::Kind::kEndTag});
        continue;
      }
      const GumboNode& node = *unvisited.back().front();
      unvisited.back() = unvisited.back().subspan(1);
      if (node.type == GUMBO_NODE_ELEMENT || node.type == GUMBO_NODE_TEMPLATE) {
        tokens.push_back(StartTag(node.v.element));
        unvisited.push_back(ItemsOf<GumboNode>(node.v.element.children));
      } else if (node.type != GUMBO_NODE_COMMENT || node.v.text.text != kTextOfThatComment) {
        const auto kind =
            node.type == GUMBO_NODE_COMMENT ? Token::Kind::kComment : Token::Kind::kText;
        tokens.push_back(TokenAt(kind, node.v.text.start_pos));
        tokens.back().text = Restore(node.v.text.text);
      }
    }
  }

 private:
  static Token TokenAt(Token::Kind kind, const GumboSourcePosition& position) {
    return {kind, position.line, position.column, position.offset};
  }

  void Disguise(const std::string& from, const std::string& to) {
    if (source_.find(from) == std::string_view::npos) return;
    disguised_ = absl::StrReplaceAll(base::ToAbsl(source_), {{from, to}});
    source_ = disguised_;
  }

  std::string Restore(const char* text) const {
    if (disguised_.empty()) return text;
    return absl::StrReplaceAll(
        text, {{kNoscriptInDisguise, kNoscript}, {kCdataEndWithComment, kCdataEnd}});
  }

  Token StartTag(const GumboElement& element) const {
    Token token = TokenAt(Token::Kind::kStartTag, element.start_pos);
    token.name = {LocalNameOf(element), NamespaceOf(element.tag_namespace)};
    token.attributes.reserve(element.attributes.length);
    for (const GumboAttribute* attribute : ItemsOf<GumboAttribute>(element.attributes)) {
      token.attributes.push_back({NameOf(*attribute), Restore(attribute->value)});
    }
    return token;
  }

  std::string_view source_;
  std::string disguised_;
  std::pmr::monotonic_buffer_resource arena_;
  GumboOptions options_ = kGumboDefaultOptions;
};

}  // namespace

const std::string* Token::FindAttribute(dom::Atom attribute_name) const {
  for (const dom::Attribute& attribute : attributes) {
    if (attribute.name.local_name == attribute_name) return &attribute.value;
  }
  return nullptr;
}

ParsedDocument TokenizeDocument(std::string_view source, Scripting scripting) {
  Gumbo gumbo(source, scripting);
  const GumboDocument& document = gumbo.Parse().document->v.document;
  ParsedDocument parsed{.in_quirks_mode = document.doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS};
  gumbo.Flatten(document.children, parsed.tokens);
  if (!document.has_doctype) return parsed;

  // Gumbo does not say where the doctype was. It follows the comments that the source starts with.
  auto place = parsed.tokens.begin();
  while (place->kind == Token::Kind::kComment &&
         base::ToLower(source.substr(0, place->offset)).find("<!doctype") == std::string::npos) {
    ++place;
  }
  parsed.tokens.insert(place, {.kind = Token::Kind::kDoctype,
                               .attributes = {{{"public"_atom}, document.public_identifier},
                                              {{"system"_atom}, document.system_identifier}},
                               .text = document.name});
  return parsed;
}

std::vector<Token> TokenizeFragment(std::string_view source, const dom::QualifiedName& context,
                                    Scripting scripting) {
  Gumbo gumbo(source, scripting);
  gumbo.SetContext(context);
  std::vector<Token> tokens;
  gumbo.Flatten(gumbo.Parse().root->v.element.children, tokens);
  return tokens;
}

}  // namespace html
