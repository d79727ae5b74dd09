// The types that grammars name between angle brackets.

#include <algorithm>
#include <array>
#include <iterator>

#include "base/check.h"
#include "base/strings.h"
#include "renderer_proc/css/properties/canonical_forms.h"
#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/unsupported.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/css/values/keyword_names.h"

namespace css {
namespace {

using Type = Token::Type;
using Parsed = std::optional<Value>;
using enum Dimension;

Value TextValue(Value::Kind kind, std::string_view text) {
  return {.kind = kind, .text = std::string(text)};
}

Parsed ParseString(TokenStream& tokens) {
  const Token& token = tokens.Next();
  return token.type == Type::kString ? Parsed(TextValue(Value::Kind::kString, token.text))
                                     : Parsed();
}

Parsed ParseUrl(TokenStream& tokens) {
  const Token* token = &tokens.Next();
  if (token->IsFunction("url") && token->inside == 1 && token[1].type == Type::kString) {
    ++token;
  } else if (token->type != Type::kUrl) {
    return std::nullopt;
  }
  return TextValue(Value::Kind::kUrl, token->text);
}

// Simplified: `none` is refused everywhere, and not only where a property reserves it.
Parsed ParseCustomIdent(TokenStream& tokens) {
  const Token& token = tokens.Next();
  if (token.type != Type::kIdent || IsCssWideKeyword(token.text) || token.IsIdent("default") ||
      token.IsIdent("none")) {
    return std::nullopt;
  }
  return TextValue(Value::Kind::kName, token.text);
}

Parsed ParseLineName(TokenStream& tokens) {
  if (tokens.Peek().IsIdent("span") || tokens.Peek().IsIdent("auto")) return std::nullopt;
  return ParseCustomIdent(tokens);
}

Parsed ParseLineNames(TokenStream& tokens) {
  const Token& block = tokens.Next();
  if (block.type != Type::kBrackets) return std::nullopt;
  Value names{.kind = Value::Kind::kBrackets};
  for (TokenStream inside = TokenStream::Inside(block); !inside.AtEnd();) {
    const Parsed name = ParseLineName(inside);
    if (!name) return std::nullopt;
    names.items.push_back(*name);
  }
  return names;
}

template <KeywordEnum T>
Parsed ParseKeywordOf(TokenStream& tokens) {
  const Token& token = tokens.Next();
  const std::string word = base::ToLower(token.text);
  return token.type == Type::kIdent && FindKeyword<T>(word) ? Parsed(Value::Keyword(word))
                                                            : Parsed();
}

bool NoteSafeAlignment(Parts& parts) {
  if (parts[0].Is("safe")) MarkUnsupported("CSS value", "safe alignment");
  return true;
}

constexpr ValueType Numeric(std::string_view name, const NumericType& type) {
  return {.name = name, .numeric = type};
}
constexpr ValueType Parser(std::string_view name, Parsed (*parse)(TokenStream&)) {
  return {.name = name, .parse = parse};
}

// A plus after a name means that the number is not negative.
constexpr auto kValueTypes = std::to_array<ValueType>({
    Numeric("number", {}),
    Numeric("number+", {.min = 0}),
    Numeric("zero-to-one", {.min = 0, .max = 1}),
    Numeric("font-weight-number", {.min = 1, .max = 1000}),
    Numeric("integer", {.integer = true}),
    Numeric("integer+", {.integer = true, .min = 0}),
    Numeric("positive-integer", {.integer = true, .min = 1}),
    Numeric("percentage", {kPercent}),
    Numeric("percentage+", {.dimension = kPercent, .min = 0}),
    Numeric("length", {.dimension = kLength, .unitless_zero = true}),
    Numeric("length+", {.dimension = kLength, .unitless_zero = true, .min = 0}),
    Numeric("length-percentage",
            {.dimension = kLength, .percentages = true, .unitless_zero = true}),
    Numeric("length-percentage+",
            {.dimension = kLength, .percentages = true, .unitless_zero = true, .min = 0}),
    Numeric("angle", {kAngle}),
    Numeric("angle-or-zero", {.dimension = kAngle, .unitless_zero = true}),
    Numeric("angle-percentage", {.dimension = kAngle, .percentages = true, .unitless_zero = true}),
    Numeric("time", {kTime}),
    Numeric("time+", {.dimension = kTime, .min = 0}),
    Numeric("resolution", {.dimension = kResolution, .min = 0}),
    Numeric("flex", {.dimension = kFlex, .min = 0}),
    {"alpha", "<number> | <percentage>", PercentageToNumber},
    {"ratio", "<number+> [/ <number+>]?", CompleteRatio},

    Parser("string", ParseString),
    Parser("url", ParseUrl),
    Parser("custom-ident", ParseCustomIdent),

    // Colours and images.
    Parser("simple-color", [](TokenStream& tokens) { return ParseSimpleColor(tokens.Next()); }),
    {"color", "<simple-color> | light-dark(<color>#{2}) | <color-mix>"},
    {"color-mix", "color-mix([<color-space> ,]? [<color> && <percentage+>?]#{2})"},
    {"color-space", "in [srgb | hsl | hwb | oklab | oklch] [shorter hue]?"},
    {"image", "<url> | <gradient>"},
    {"gradient",
     "linear-gradient(<linear>) | repeating-linear-gradient(<linear>) | radial-gradient(<radial>)"
     "| repeating-radial-gradient(<radial>) | conic-gradient(<conic>)"
     "| repeating-conic-gradient(<conic>)"},
    {"linear",
     "[[[<angle-or-zero> | to [[left | right] || [top | bottom]]] || <color-space>] ,]?"
     "<color-stop>#",
     DropDefaultDirection},
    {"radial",
     "[[[[circle | ellipse] || <radial-size>] || [at <position>] || <color-space>] ,]?"
     "<color-stop>#"},
    {"radial-size",
     "closest-side | closest-corner | farthest-side | farthest-corner | <length-percentage+>{2}"
     "| <length+>"},
    {"conic", "[[[from <angle-or-zero>] || [at <position>] || <color-space>] ,]? <conic-stop>#"},
    {"color-stop", "<color> <length-percentage>{0,2}", SplitDoubleStop},
    {"conic-stop", "<color> <angle-percentage>{0,2}", SplitDoubleStop},

    // Boxes.
    Parser("display-keyword", ParseKeywordOf<Display>),
    {"display",
     "<display-keyword> | [[block | inline] && [flow | flow-root | flex | grid | table]]",
     JoinDisplayKeywords},
    {"size",
     "<length-percentage+> | min-content | max-content | fit-content | stretch"
     "| -webkit-fill-available"},
    {"line-width", "<length+> | thin | medium | thick"},
    {"line-style",
     "none | solid | hidden | dashed | dotted | double | groove | ridge | inset | outset"},
    {"outline-style",
     "none | auto | solid | dashed | dotted | double | groove | ridge | inset | outset"},
    {"radius", "<length-percentage+>{1,2}", DropRepeatedHalf},
    {"spacing", "<length+>{1,2}", DropRepeatedHalf},
    {"overflow", "visible | hidden | clip | scroll | auto | overlay", ReplaceOverlay},

    // Backgrounds and effects.
    {"position-x", "[left | right] <length-percentage>? | center | <length-percentage>"},
    {"position-y", "[top | bottom] <length-percentage>? | center | <length-percentage>"},
    {"position",
     "[left | center | right | <length-percentage>] [top | center | bottom | <length-percentage>]"
     "| [[left | right] <length-percentage>?] && [[top | bottom] <length-percentage>?]"
     "| [[left | right] <length-percentage>?] && center"
     "| center && [[top | bottom] <length-percentage>?]"
     "| left | center | right | top | bottom | <length-percentage>",
     SplitPosition},
    {"bg-size", "cover | contain | [auto | <length-percentage+>]{1,2}", CompleteBackgroundSize},
    {"repeat-style", "repeat-x | repeat-y | [repeat | no-repeat | space | round]{1,2}",
     ShortenRepeat},
    {"visual-box", "border-box | padding-box | content-box"},
    {"box-shadow", "<color>? && [<length>{2} [<length+> <length>?]?] && inset?"},
    {"text-shadow", "<color>? && [<length>{2} <length+>?]"},
    {"dashes", "[[<number+> | <length-percentage+>]+]#", SeparateByCommas},
    {"amount", "<number+> | <percentage+>"},
    {"filter-function",
     "blur(<length+>?) | brightness(<amount>?) | contrast(<amount>?) | grayscale(<amount>?)"
     "| hue-rotate(<angle-or-zero>?) | invert(<amount>?) | opacity(<amount>?)"
     "| saturate(<amount>?) | sepia(<amount>?) | drop-shadow(<text-shadow>)"},
    {"transform-function",
     "translate(<length-percentage>#{1,2}) | translateX(<length-percentage>)"
     "| translateY(<length-percentage>) | translateZ(<length>)"
     "| translate3d(<length-percentage>#{2} , <length>)"
     "| scale(<alpha>#{1,2}) | scaleX(<alpha>) | scaleY(<alpha>) | scaleZ(<alpha>)"
     "| scale3d(<alpha>#{3}) | rotate(<angle-or-zero>) | rotateX(<angle-or-zero>)"
     "| rotateY(<angle-or-zero>) | rotateZ(<angle-or-zero>)"
     "| rotate3d(<number>#{3} , <angle-or-zero>) | skew(<angle-or-zero>#{1,2})"
     "| skewX(<angle-or-zero>) | skewY(<angle-or-zero>) | perspective(<length+> | none)"
     "| matrix(<number>#{6}) | matrix3d(<number>#{8} , <number>#{8})"},
    {"translation", "<length-percentage> [<length-percentage> <length>?]?", DropTrailingZeros},
    {"scaling", "<alpha>{1,3}", DropRepeatedHalf},

    // Text.
    {"absolute-size",
     "xx-small | x-small | small | medium | large | x-large | xx-large | xxx-large"},
    {"family-name", "<string> | <custom-ident>+", JoinFamilyName},
    {"font-families", "<family-name>#"},
    {"cursor",
     "auto | default | none | pointer | text | move | not-allowed | wait | progress | help | grab"
     "| grabbing | crosshair | context-menu | cell | vertical-text | alias | copy | no-drop"
     "| all-scroll | zoom-in | zoom-out | col-resize | row-resize | n-resize | e-resize | s-resize"
     "| w-resize | ne-resize | nw-resize | se-resize | sw-resize | ew-resize | ns-resize"
     "| nesw-resize | nwse-resize"},

    // Flexbox and grid. Simplified: `safe` is read, and then aligns as `unsafe` does.
    {"baseline", "first? baseline", KeepLastPart},
    {"overflow-alignment", "[safe | unsafe]? [center | start | end | flex-start | flex-end]",
     NoteSafeAlignment},
    {"content-alignment",
     "normal | <overflow-alignment> | space-between | space-around | space-evenly | stretch"},
    {"self-alignment",
     "normal | <overflow-alignment> | stretch | <baseline> | self-start | self-end"},
    Parser("line-name", ParseLineName),
    Parser("line-names", ParseLineNames),
    {"inflexible", "<length-percentage+> | auto | min-content | max-content"},
    {"track-size",
     "<flex> | <inflexible> | minmax(<inflexible> , [<flex> | <inflexible>])"
     "| fit-content(<length-percentage+>)"},
    {"track-repeat",
     "repeat([<positive-integer> | auto-fill | auto-fit] ,"
     "[<line-names>? <track-size>]+ <line-names>?)"},
    {"track-list", "[<line-names>? [<track-size> | <track-repeat>]]+ <line-names>?",
     HasOneAutoRepeatAtMost},
    {"grid-areas", "<string>+", NormalizeGridAreas},
    {"grid-line", "auto | [span? && [<integer> || <line-name>]]", CheckGridLine},
    {"auto-flow", "[row | column] || dense", DropDefaultFlow},

    // Generated content.
    Parser("counter-style", ParseKeywordOf<CounterStyle>),
    {"content-item",
     "<string> | attr(<custom-ident>) | counter(<custom-ident> [, <counter-style>]?)"
     "| counters(<custom-ident> , <string> [, <counter-style>]?) | open-quote | close-quote"
     "| <url>"},
    {"counter-from-0", "<custom-ident> <integer>?", CompleteCounter<0>},
    {"counter-by-1", "<custom-ident> <integer>?", CompleteCounter<1>},

    // Animations.
    {"easing-function",
     "linear | ease | ease-in | ease-out | ease-in-out | step-start | step-end | <steps>"
     "| cubic-bezier([<zero-to-one> , <number>]#{2}) | linear(<linear-stops>)"},
    {"steps",
     "steps(<positive-integer> [, [start | end | jump-start | jump-end | jump-none | jump-both]]?)",
     NormalizeSteps},
    {"linear-stops", "[<number> && <percentage>{0,2}]#", CompleteLinearStops},
});

}  // namespace

const ValueType& ValueTypeNamed(std::string_view name) {
  const auto* found = std::ranges::find(kValueTypes, name, &ValueType::name);
  base::Check(found != kValueTypes.end(), "a CSS grammar names only known types");
  return *found;
}

}  // namespace css
