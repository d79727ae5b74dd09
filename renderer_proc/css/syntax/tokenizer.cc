#include "renderer_proc/css/syntax/tokenizer.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "base/strings.h"

namespace css {
namespace {

using Type = Token::Type;

constexpr size_t kMaxBlockDepth = 64;
constexpr uint32_t kReplacementCharacter = 0xFFFD;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsNewline(char c) { return c == '\n' || c == '\r' || c == '\f'; }
bool IsSpace(char c) { return c == ' ' || c == '\t' || IsNewline(c); }
bool IsNameStart(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<uint8_t>(c) >= 0x80;
}

char CloserOf(Type type) {
  if (type == Type::kBraces) return '}';
  return type == Type::kBrackets ? ']' : ')';
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<Token>& tokens,
            std::forward_list<std::string>& decoded)
      : at_(text.data()), end_(at_ + text.size()), tokens_(tokens), decoded_(decoded) {}

  void Run() {
    for (bool space = SkipSpaceAndComments(); at_ != end_; space = SkipSpaceAndComments()) {
      if (!open_.empty() && *at_ == CloserOf(tokens_[open_.back()].type)) {
        ++at_;
        CloseBlock();
        continue;
      }
      const char* start = at_;
      Token token = ConsumeToken();
      token.follows_space = space;
      token.source = {start, at_};
      if (token.type >= Type::kFunction && token.type != Type::kBad) {
        open_.push_back(tokens_.size());
      }
      tokens_.push_back(token);
    }
    while (!open_.empty()) CloseBlock();
  }

 private:
  char At(ptrdiff_t ahead) const { return end_ - at_ > ahead ? at_[ahead] : '\0'; }
  std::string_view Rest() const { return {at_, end_}; }

  bool StartsEscape(ptrdiff_t ahead) const {
    return At(ahead) == '\\' && !IsNewline(At(ahead + 1));
  }
  bool StartsName(ptrdiff_t ahead) const {
    if (At(ahead) == '-' && At(++ahead) == '-') return true;
    return IsNameStart(At(ahead)) || StartsEscape(ahead);
  }
  bool StartsNumber() const {
    const ptrdiff_t ahead = *at_ == '+' || *at_ == '-' ? 1 : 0;
    return IsDigit(At(ahead)) || (At(ahead) == '.' && IsDigit(At(ahead + 1)));
  }

  void CloseBlock() {
    Token& block = tokens_[open_.back()];
    block.inside = static_cast<uint32_t>(tokens_.size() - open_.back() - 1);
    block.source = {block.source.begin(), at_};
    if (open_.size() > kMaxBlockDepth) block.type = Type::kBad;
    open_.pop_back();
  }

  bool SkipSpace() {
    const char* start = at_;
    while (at_ != end_ && IsSpace(*at_)) ++at_;
    return at_ != start;
  }

  bool SkipSpaceAndComments() {
    bool space = SkipSpace();
    while (At(0) == '/' && At(1) == '*') {
      const size_t close = Rest().find("*/", 2);
      at_ = close == std::string_view::npos ? end_ : at_ + close + 2;
      space |= SkipSpace();
    }
    return space;
  }

  Token ConsumeToken() {
    if (StartsNumber()) return ConsumeNumeric();
    if ((*at_ == '-' && Rest().starts_with("-->")) || (*at_ == '<' && Rest().starts_with("<!--"))) {
      at_ += *at_ == '-' ? 3 : 4;
      return {.type = Type::kHtmlComment};
    }
    if (StartsName(0)) return ConsumeIdentLike();
    const char c = *at_++;
    if (c == '"' || c == '\'') return ConsumeString(c);
    if (c == '(') return {.type = Type::kParentheses};
    if (c == '[') return {.type = Type::kBrackets};
    if (c == '{') return {.type = Type::kBraces};
    if (c == ')' || c == ']' || c == '}') return {.type = Type::kBad};
    if (c == '@' && StartsName(0)) return {.type = Type::kAtKeyword, .text = ConsumeName()};
    if (c == '#' && (IsNameCharacter(At(0)) || StartsEscape(0))) {
      return {.type = Type::kHash, .is_id = StartsName(0), .text = ConsumeName()};
    }
    return {.type = Type::kDelimiter, .delimiter = c};
  }

  // Steps over one line break, which may be CR LF, or one other character.
  void SkipCharacter() { at_ += At(0) == '\r' && At(1) == '\n' ? 2 : 1; }

  // Stands after the backslash.
  void ConsumeEscape(std::string& out) {
    constexpr ptrdiff_t kMaxHexDigits = 6;
    uint32_t code = 0;
    const char* digits_end =
        std::from_chars(at_, at_ + std::min(kMaxHexDigits, end_ - at_), code, 16).ptr;
    if (digits_end == at_ && at_ != end_) {
      out += *at_++;
      return;
    }
    at_ = digits_end;
    if (IsSpace(At(0))) SkipCharacter();
    const bool is_scalar = code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    std::array<char, U8_MAX_LENGTH> bytes{};
    size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, is_scalar ? code : kReplacementCharacter);
    out.append(bytes.data(), length);
  }

  // Reads while `is_plain` holds, decoding escapes. Text without any is not copied.
  template <typename Predicate>
  std::string_view ConsumeText(Predicate is_plain, bool joins_lines = false) {
    const char* start = at_;
    while (at_ != end_ && *at_ != '\\' && is_plain(*at_)) ++at_;
    if (At(0) != '\\') return {start, at_};
    std::string& text = decoded_.emplace_front(start, at_);
    while (at_ != end_) {
      if (*at_ == '\\' && joins_lines && (at_ + 1 == end_ || IsNewline(At(1)))) {
        if (++at_ != end_) SkipCharacter();
      } else if (StartsEscape(0)) {
        ++at_;
        ConsumeEscape(text);
      } else if (*at_ != '\\' && is_plain(*at_)) {
        text += *at_++;
      } else {
        break;
      }
    }
    return text;
  }

  std::string_view ConsumeName() {
    return ConsumeText([](char c) { return IsNameCharacter(c); });
  }

  Token ConsumeString(char quote) {
    const std::string_view text =
        ConsumeText([quote](char c) { return c != quote && !IsNewline(c); }, true);
    if (IsNewline(At(0))) return {.type = Type::kBad};
    if (at_ != end_) ++at_;
    return {.type = Type::kString, .text = text};
  }

  Token ConsumeIdentLike() {
    const std::string_view name = ConsumeName();
    if (At(0) != '(') return {.type = Type::kIdent, .text = name};
    ++at_;
    if (base::EqualsIgnoreCase(name, "url")) {
      SkipSpace();
      if (At(0) != '"' && At(0) != '\'') return ConsumeUrl();
    }
    return {.type = Type::kFunction, .text = name};
  }

  Token ConsumeUrl() {
    const std::string_view url = ConsumeText([](char c) {
      return static_cast<uint8_t>(c) > ' ' && c != '"' && c != '\'' && c != '(' && c != ')';
    });
    SkipSpace();
    const bool is_whole = at_ == end_ || *at_ == ')';
    while (at_ != end_ && *at_ != ')') at_ += *at_ == '\\' && at_ + 1 != end_ ? 2 : 1;
    if (at_ != end_) ++at_;
    return {.type = is_whole ? Type::kUrl : Type::kBad, .text = url};
  }

  Token ConsumeNumeric() {
    Token token{.type = Type::kNumber};
    if (*at_ == '+') ++at_;
    const char* start = at_;
    // Out of range, from_chars leaves the number alone.
    token.number = *at_ == '-' ? -kLargest : kLargest;
    at_ = std::from_chars(start, end_, token.number).ptr;
    if (at_[-1] == '.') --at_;
    token.number = std::clamp(token.number, -kLargest, kLargest);
    token.is_integer = std::all_of(start + 1, at_, IsDigit) && *start != '.';
    if (StartsName(0)) {
      token.type = Type::kDimension;
      token.text = ConsumeName();
    } else if (At(0) == '%') {
      token.type = Type::kPercentage;
      ++at_;
    }
    return token;
  }

  static constexpr double kLargest = std::numeric_limits<float>::max();

  const char* at_;
  const char* const end_;
  std::vector<Token>& tokens_;
  std::forward_list<std::string>& decoded_;
  // The blocks that are not closed yet, as indexes of tokens_.
  std::vector<size_t> open_;
};

}  // namespace

bool IsNameCharacter(char c) { return IsNameStart(c) || IsDigit(c) || c == '-'; }

bool Token::IsIdent(std::string_view name) const {
  return type == Type::kIdent && text.size() == name.size() && base::EqualsIgnoreCase(text, name);
}

bool Token::IsFunction(std::string_view name) const {
  return type == Type::kFunction && text.size() == name.size() &&
         base::EqualsIgnoreCase(text, name);
}

const Token TokenStream::kEndToken;

bool TokenStream::Take(char delimiter) {
  if (!Peek().Is(delimiter)) return false;
  Next();
  return true;
}

bool TokenStream::TakeIdent(std::string_view name) {
  if (!Peek().IsIdent(name)) return false;
  Next();
  return true;
}

TokenStream TokenStream::TakeUntil(char delimiter) {
  const TokenStream start = *this;
  while (!AtEnd() && !Peek().Is(delimiter)) Next();
  return start.UpTo(*this);
}

std::vector<TokenStream> TokenStream::SplitAtCommas() const {
  TokenStream rest = *this;
  std::vector<TokenStream> parts = {rest.TakeUntil(',')};
  while (rest.Take(',')) parts.push_back(rest.TakeUntil(','));
  return parts;
}

std::string_view TokenStream::source() const {
  if (AtEnd()) return {};
  const Token* last = at_;
  for (TokenStream rest = *this; !rest.AtEnd();) last = &rest.Next();
  return {at_->source.begin(), last->source.end()};
}

Tokens::Tokens(std::string_view text) {
  constexpr size_t kUsualBytesPerToken = 4;
  tokens_.reserve(text.size() / kUsualBytesPerToken + 1);
  Tokenizer(text, tokens_, decoded_).Run();
}

}  // namespace css
