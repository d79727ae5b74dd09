#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace css {

// A token of CSS Syntax, section 4. White space is a flag on the token after it, and a block is
// one token, followed by those inside it.
struct Token {
  enum class Type : uint8_t {
    kEnd,
    kIdent,
    kAtKeyword,
    kHash,
    kString,
    kUrl,
    kNumber,
    kPercentage,
    kDimension,
    kDelimiter,
    kHtmlComment,  // <!-- or -->
    kFunction,
    kParentheses,
    kBrackets,
    kBraces,
    kBad,  // A broken string or URL, a stray closing bracket, or a block nested too deep.
  };

  bool Is(char wanted) const { return type == Type::kDelimiter && delimiter == wanted; }
  // These ignore case.
  bool IsIdent(std::string_view name) const;
  bool IsFunction(std::string_view name) const;

  Type type = Type::kEnd;
  char delimiter = 0;
  bool follows_space = false;
  bool is_integer = false;
  // A hash that is also a valid id selector.
  bool is_id = false;
  // For a block, the number of tokens inside it at every depth.
  uint32_t inside = 0;
  double number = 0;
  // The name, string, URL or unit, with its escapes decoded.
  std::string_view text;
  // As written. For a block, all of it.
  std::string_view source;
};

// A cursor over component values: it steps over a whole block at a time. Copy it to backtrack.
class TokenStream {
 public:
  TokenStream() = default;
  TokenStream(const Token* begin, const Token* end) : at_(begin), end_(end) {}
  static TokenStream Inside(const Token& block) { return {&block + 1, &block + 1 + block.inside}; }

  bool AtEnd() const { return at_ == end_; }
  const Token& Peek() const { return at_ == end_ ? kEndToken : *at_; }
  const Token& Next() {
    if (at_ == end_) return kEndToken;
    const Token& token = *at_;
    at_ += 1 + token.inside;
    return token;
  }

  // Each steps over the next token if it is the one named.
  bool Take(char delimiter);
  bool TakeIdent(std::string_view name);
  // Returns what comes before the delimiter, or all that is left. The delimiter is not taken.
  TokenStream TakeUntil(char delimiter);
  // Always at least one part.
  std::vector<TokenStream> SplitAtCommas() const;

  // From here to where `later`, a copy that has moved on, now stands.
  TokenStream UpTo(const TokenStream& later) const { return {at_, later.at_}; }
  std::string_view source() const;

  // Every token that is left, at every depth.
  const Token* begin() const { return at_; }
  const Token* end() const { return end_; }

 private:
  static const Token kEndToken;

  const Token* at_ = nullptr;
  const Token* end_ = nullptr;
};

// The tokens of a text, which must outlive them. Blocks nest to a fixed depth only, so parsers may
// recurse into them.
class Tokens {
 public:
  explicit Tokens(std::string_view text);
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  TokenStream stream() const { return {tokens_.data(), tokens_.data() + tokens_.size()}; }

 private:
  std::vector<Token> tokens_;
  std::forward_list<std::string> decoded_;
};

// Whether the byte can be part of a name without an escape.
bool IsNameCharacter(char c);

}  // namespace css
