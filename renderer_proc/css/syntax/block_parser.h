#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "renderer_proc/css/syntax/tokenizer.h"

// CSS Syntax, section 5: cuts tokens into rules and declarations, before anyone knows whether they
// mean anything. This is where a mistake in a sheet stops spreading.
namespace css {

struct RawDeclaration {
  std::string_view name;
  TokenStream value;
  bool important = false;
};

struct RawRule {
  // Empty for a style rule.
  std::string_view at_keyword;
  TokenStream prelude;
  std::optional<TokenStream> block;
};

using RawItem = std::variant<RawDeclaration, RawRule>;

// The next rule of a style sheet, or nothing at its end.
std::optional<RawRule> ConsumeRule(TokenStream& sheet);

// The next declaration or nested rule inside a style rule or a style attribute.
std::optional<RawItem> ConsumeBlockItem(TokenStream& block);

// All of `tokens` as `name: value`.
std::optional<RawDeclaration> ParseRawDeclaration(TokenStream tokens);

inline bool IsCustomPropertyName(std::string_view name) {
  return name.size() > 2 && name.starts_with("--");
}

}  // namespace css
