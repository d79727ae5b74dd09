#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/dom/element.h"

namespace html {

// One step of building a tree. HTML's error recovery is already done: tags that the author left
// out are there, and every start tag has its end tag.
struct Token {
  enum class Kind : uint8_t { kDoctype, kStartTag, kEndTag, kText, kComment };

  bool IsStartOf(dom::Atom html_name) const {
    return kind == Kind::kStartTag && name.local_name == html_name &&
           name.namespace_uri == dom::HtmlNamespace();
  }
  const std::string* FindAttribute(dom::Atom attribute_name) const;

  Kind kind;
  // Where it starts in the source. Lines and columns count from 1; zero means nowhere.
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t offset = 0;
  dom::QualifiedName name;
  // A doctype's are `public` and `system`.
  std::vector<dom::Attribute> attributes;
  std::string text;
};

struct ParsedDocument {
  std::vector<Token> tokens;
  bool in_quirks_mode = false;
};

// Whether scripts can run, in which case what is inside <noscript> is only text.
enum class Scripting { kDisabled, kEnabled };

// These take valid UTF-8.
ParsedDocument TokenizeDocument(std::string_view source, Scripting scripting);
// As if it were inside an element called `context`.
std::vector<Token> TokenizeFragment(std::string_view source, const dom::QualifiedName& context,
                                    Scripting scripting);

}  // namespace html
