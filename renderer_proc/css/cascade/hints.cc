#include "renderer_proc/css/cascade/hints.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "absl/container/flat_hash_map.h"
#include "base/strings.h"
#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/dom/traversal.h"

namespace css {
namespace {

using base::StrCat;
using dom::Element;

// HTML's "rules for parsing dimension values": what follows the number is ignored, but for a %.
std::string Dimension(std::string_view text) {
  text = base::Trim(text);
  double number = 0;
  const char* end = std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed).ptr;
  if (end == text.begin()) return {};
  return StrCat(number, end != text.end() && *end == '%' ? "%" : "px");
}

std::string LegacyColor(std::string_view text) {
  const bool lacks_hash = text.size() == 6 && std::ranges::all_of(text, absl::ascii_isxdigit);
  return StrCat(lacks_hash ? "#" : "", text);
}

std::string AsWritten(std::string_view text) { return std::string(text); }

// SVG lets a length go without its unit.
std::string SvgLength(std::string_view text) {
  return StrCat(text, !text.empty() && absl::ascii_isdigit(text.back()) ? "px" : "");
}

std::string BlockAlignment(std::string_view text) {
  const std::string word = base::ToLower(text);
  return word == "justify" ? word : StrCat("-webkit-", word == "middle" ? "center" : word);
}

std::string CenteringMargin(std::string_view text) {
  return base::EqualsIgnoreCase(text, "center") ? "auto" : "";
}

std::string TableBorderWidth(std::string_view text) {
  const std::string width = Dimension(text);
  return width.empty() ? "1px" : width;
}

std::string ListType(std::string_view text) {
  if (text == "a" || text == "A") return text == "a" ? "lower-alpha" : "upper-alpha";
  if (text == "i" || text == "I") return text == "i" ? "lower-roman" : "upper-roman";
  return text == "1" ? "decimal" : std::string(text);
}

std::string LegacyFontSize(std::string_view text) {
  constexpr std::array kSizes = {"x-small", "small",    "medium",   "large",
                                 "x-large", "xx-large", "xxx-large"};
  if (text.empty() || !absl::ascii_isdigit(text.back())) return {};
  const int digit = text.back() - '0';
  return kSizes[std::clamp(text[0] == '+'   ? 3 + digit
                           : text[0] == '-' ? 3 - digit
                                            : digit,
                           1, 7) -
                1];
}

struct Hint {
  std::string_view attribute;
  // Of HTML. Empty means every SVG element, and "*" every element.
  std::string_view elements;
  std::string_view property;
  std::string (*convert)(std::string_view) = AsWritten;
};

constexpr auto kHints = std::to_array<Hint>({
    // Chromium: this is how the language reaches the choice of fonts.
    {"lang", "*", "-webkit-locale",
     [](std::string_view text) { return SerializeString(base::ToLower(text)); }},
    {"width", "img video iframe embed table td th col hr", "width", Dimension},
    {"height", "img video iframe embed table tr td th", "height", Dimension},
    {"align", "div p td th tr thead tbody tfoot caption", "text-align", BlockAlignment},
    {"align", "h1 h2 h3 h4 h5 h6", "text-align"},
    {"align", "img table", "float"},
    {"align", "table", "margin-inline", CenteringMargin},
    {"align", "img", "vertical-align"},
    {"hspace", "img", "margin-inline", Dimension},
    {"vspace", "img", "margin-block", Dimension},
    {"border", "img", "border", [](std::string_view text) { return Dimension(text) + " solid"; }},
    {"size", "hr", "height",
     [](std::string_view text) { return StrCat("calc(", Dimension(text), " - 2px)"); }},
    {"valign", "td th tr thead tbody tfoot", "vertical-align"},
    {"bgcolor", "body table thead tbody tfoot tr td th", "background-color", LegacyColor},
    {"text", "body", "color", LegacyColor},
    {"color", "font hr", "color", LegacyColor},
    {"face", "font", "font-family"},
    {"size", "font", "font-size", LegacyFontSize},
    {"type", "ol ul li", "list-style-type", ListType},
    {"border", "table", "border-width", TableBorderWidth},
    {"border", "table", "border-style", [](std::string_view) { return std::string("outset"); }},
    {"cellspacing", "table", "border-spacing", Dimension},
    // The cells look these up.
    {"cellpadding", "table", ""},
    {"fill", "", "fill"},
    {"stroke", "", "stroke"},
    {"stroke-width", "", "stroke-width"},
    {"fill-opacity", "", "fill-opacity"},
    {"fill-rule", "", "fill-rule"},
    {"stroke-opacity", "", "stroke-opacity"},
    {"stroke-linecap", "", "stroke-linecap"},
    {"stroke-linejoin", "", "stroke-linejoin"},
    {"stroke-dasharray", "", "stroke-dasharray"},
    {"stroke-dashoffset", "", "stroke-dashoffset"},
    {"text-anchor", "", "text-anchor"},
    {"dominant-baseline", "", "dominant-baseline"},
    {"color", "", "color"},
    {"opacity", "", "opacity"},
    {"display", "", "display"},
    {"visibility", "", "visibility"},
    {"font-family", "", "font-family"},
    {"font-size", "", "font-size", SvgLength},
    {"font-weight", "", "font-weight"},
});

const std::vector<const Hint*>* FindHints(const Element& element, dom::Atom attribute) {
  // By element and attribute.
  using Table = absl::flat_hash_map<std::pair<dom::Atom, dom::Atom>, std::vector<const Hint*>>;
  static const Table* const table = [] {
    auto* made = new Table;
    for (const Hint& hint : kHints) {
      for (const std::string_view name : base::Split(hint.elements, ' ')) {
        (*made)[{dom::Atom(name), dom::Atom(hint.attribute)}].push_back(&hint);
      }
    }
    return made;
  }();
  if (attribute == "class"_atom) return nullptr;
  auto found = table->find({element.is_svg() ? dom::Atom() : element.local_name(), attribute});
  if (found == table->end()) found = table->find({"*"_atom, attribute});
  return found == table->end() ? nullptr : &found->second;
}

// Checking the value alone keeps an attribute such as "red; display: none" from adding to the
// block.
void Append(std::string& text, std::string_view property, const std::string& value) {
  if (IsSupported(property, Tokens(value).stream()))
    base::StrAppend(text, property, ":", value, ";");
}

void AppendCellHints(const Element& cell, std::string& text) {
  const Element* table = dom::ClosestHtmlElement(&cell, "table"_atom);
  if (!table) return;
  if (const std::string* padding = table->FindAttribute("cellpadding"_atom)) {
    Append(text, "padding", Dimension(*padding));
  }
  const std::string* border = table->FindAttribute("border"_atom);
  if (border && Dimension(*border) != "0px") text += "border:1px inset;border-color:inherit;";
}

}  // namespace

bool IsHintAttribute(const Element& element, dom::Atom name) {
  return FindHints(element, name) != nullptr;
}

std::string HintsOf(const Element& element) {
  std::string text;
  if (element.Is("td"_atom) || element.Is("th"_atom)) AppendCellHints(element, text);
  for (const dom::Attribute& attribute : element.attributes_with_stale_style()) {
    const std::vector<const Hint*>* hints = FindHints(element, attribute.name.local_name);
    for (size_t i = 0; hints && i < hints->size(); ++i) {
      Append(text, (*hints)[i]->property, (*hints)[i]->convert(attribute.value));
    }
  }
  return text;
}

}  // namespace css
