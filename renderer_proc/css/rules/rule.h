#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/selectors/selector.h"

namespace css {

struct Rule;
using RulePtr = std::shared_ptr<Rule>;
using Rules = std::vector<RulePtr>;

// What @property says of a custom property. Simplified: its syntax is not checked.
struct Registration {
  std::string syntax;
  bool inherits = true;
  std::optional<std::string> initial_value;
};

struct Rule {
  enum class Kind : uint8_t {
    kStyle,
    // Declarations that come after a nested rule. They have the enclosing style rule's selectors.
    kNestedDeclarations,
    kMedia,
    kSupports,
    kLayerBlock,
    kLayerStatement,
    kImport,
    kKeyframes,
    kKeyframe,
    kProperty,
    kStartingStyle,
  };

  Kind kind = Kind::kStyle;
  // Of a style rule, and of the one that any other rule is nested in.
  SelectorListPtr selectors;
  DeclarationBlock declarations;
  // For @import, those of the other sheet, once it has come.
  Rules children;

  // The name of @keyframes or @property, or the URL of @import.
  std::string name;
  // The media queries of @media or @import, or the condition of @supports.
  std::string condition;
  bool is_supported = true;
  // Dotted names. One that is empty is an anonymous layer.
  std::vector<std::string> layers;
  // Of a keyframe, from 0 to 1.
  std::vector<double> offsets;
  std::unique_ptr<Registration> registration;
};

// Rules that are invalid, or of a kind that we lack, are left out.
Rules ParseStyleSheet(std::string_view text, const ParserContext& context);

// For insertRule. Null unless the text is one rule that is valid inside `parent`, which is null for
// the sheet itself.
RulePtr ParseOneRule(std::string_view text, const Rule* parent, const ParserContext& context);

// `cssText`.
std::string Serialize(const Rule& rule);
std::string SerializeOffsets(const Rule& keyframe);

}  // namespace css
