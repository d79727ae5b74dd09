#pragma once

#include <array>

#include "renderer_proc/css/properties/shorthands.h"

// The ways in which shorthands share out a value, and put one together again as Chromium does.
namespace css {

using Expander = bool(std::span<const Shorthand::Member>, Parts&, Shorthand::Values&);
using Serializer = std::string(Shorthand::Texts&);

// Top, right, bottom and left; or the two of a pair.
Expander ExpandSides;
Serializer SerializeSides;
// Each <'longhand'> of the grammar gives its own value.
Expander ExpandNamed;
Serializer SerializeNamed;
// The same for each item of a list.
Expander ExpandLayers;

Expander ExpandBorder, ExpandRadii, ExpandFlex, ExpandListStyle, ExpandWhiteSpace, ExpandGridLines,
    ExpandGrid, ExpandPosition, ExpandBackground, ExpandTransition;
Serializer SerializeAll, SerializeBorder, SerializeRadii, SerializeFont, SerializeListStyle,
    SerializeTextDecoration, SerializeWhiteSpace, SerializeGridLines, SerializeGrid,
    SerializePosition, SerializeBackground, SerializeTransition, SerializeAnimation;

// What `member` gets when it is left out.
const Value& OmittedValue(const Shorthand::Member& member);

struct WhiteSpaceKeyword {
  std::string_view name;
  std::string_view collapse;
  std::string_view wrap;
};
constexpr std::array<WhiteSpaceKeyword, 6> kWhiteSpaceKeywords = {{
    {"normal", "collapse", "wrap"},
    {"nowrap", "collapse", "nowrap"},
    {"pre", "preserve", "nowrap"},
    {"pre-wrap", "preserve", "wrap"},
    {"pre-line", "preserve-breaks", "wrap"},
    {"break-spaces", "break-spaces", "wrap"},
}};

}  // namespace css
