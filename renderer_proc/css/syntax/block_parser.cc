#include "renderer_proc/css/syntax/block_parser.h"

namespace css {
namespace {

using Type = Token::Type;

// A semicolon ends an at-rule, and a nested style rule that never got its block. At the top of a
// sheet it is part of the selector, and so spoils the next rule.
RawRule ConsumeAnyRule(TokenStream& tokens, bool is_nested) {
  RawRule rule;
  if (tokens.Peek().type == Type::kAtKeyword) rule.at_keyword = tokens.Next().text;
  const bool ends_at_semicolon = is_nested || !rule.at_keyword.empty();
  const TokenStream start = tokens;
  while (!tokens.AtEnd() && tokens.Peek().type != Type::kBraces &&
         !(ends_at_semicolon && tokens.Peek().Is(';'))) {
    tokens.Next();
  }
  rule.prelude = start.UpTo(tokens);
  if (const Token& last = tokens.Next(); last.type == Type::kBraces) {
    rule.block = TokenStream::Inside(last);
  }
  return rule;
}

// `a:hover { ... }` starts as a declaration does. Only a custom property may hold a block.
bool StartsDeclaration(TokenStream tokens) {
  const Token& name = tokens.Next();
  if (name.type != Type::kIdent || !tokens.Take(':')) return false;
  if (IsCustomPropertyName(name.text)) return true;
  while (!tokens.AtEnd() && !tokens.Peek().Is(';')) {
    if (tokens.Next().type == Type::kBraces) return false;
  }
  return true;
}

}  // namespace

std::optional<RawRule> ConsumeRule(TokenStream& sheet) {
  while (sheet.Peek().type == Type::kHtmlComment) sheet.Next();
  if (sheet.AtEnd()) return std::nullopt;
  return ConsumeAnyRule(sheet, false);
}

std::optional<RawItem> ConsumeBlockItem(TokenStream& block) {
  while (block.Take(';')) {
  }
  if (block.AtEnd()) return std::nullopt;
  if (StartsDeclaration(block)) return ParseRawDeclaration(block.TakeUntil(';'));
  return ConsumeAnyRule(block, true);
}

std::optional<RawDeclaration> ParseRawDeclaration(TokenStream tokens) {
  const Token& name = tokens.Next();
  if (name.type != Type::kIdent || !tokens.Take(':')) return std::nullopt;
  const TokenStream whole_value = tokens;
  const TokenStream value = tokens.TakeUntil('!');
  if (tokens.Take('!') && tokens.TakeIdent("important") && tokens.AtEnd()) {
    return RawDeclaration{name.text, value, true};
  }
  return RawDeclaration{name.text, whole_value, false};
}

}  // namespace css
