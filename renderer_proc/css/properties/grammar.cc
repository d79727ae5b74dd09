#include "renderer_proc/css/properties/grammar.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <unordered_map>

#include "base/check.h"
#include "base/strings.h"
#include "renderer_proc/css/properties/properties.h"

namespace css {
namespace {

constexpr int kUnbounded = 10000;

struct Node {
  // The combinators come first, from the loosest to the tightest.
  enum class Kind : uint8_t {
    kOneOf,
    kAnyOf,
    kAllOf,
    kSequence,
    kRepeat,
    kKeyword,
    kDelimiter,
    kFunction,
    kType,
    kLonghand,
  };
  Kind kind;
  std::string_view text;
  std::vector<Node> children;
  int min = 0;
  int max = 0;
  bool commas = false;
  const ValueType* type = nullptr;
  PropertyId longhand{};
  // What a type or a longhand refers to, once it has been needed. Grammars can be recursive.
  mutable const Node* target = nullptr;
};
using Kind = Node::Kind;

class Compiler {
 public:
  explicit Compiler(std::string_view text) : rest_(text) {}

  Node Combination(Kind kind = Kind::kOneOf) {
    if (kind == Kind::kRepeat) return Repetition();
    const auto tighter = static_cast<Kind>(static_cast<int>(kind) + 1);
    Node node{kind};
    do {
      node.children.push_back(Combination(tighter));
    } while (TakeCombinator(kind));
    return node.children.size() == 1 ? std::move(node.children[0]) : std::move(node);
  }

 private:
  bool Take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  std::string_view TakeUntil(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void Expect(std::string_view text) { base::Check(Take(text), "a CSS grammar is well formed"); }

  bool TakeCombinator(Kind kind) {
    rest_ = base::Trim(rest_);
    if (kind == Kind::kSequence) return !rest_.empty() && rest_.find_first_of("|&])") != 0;
    return Take(kind == Kind::kOneOf ? "|" : kind == Kind::kAnyOf ? "||" : "&&");
  }

  Node Repetition() {
    rest_ = base::Trim(rest_);
    Node node{.kind = Kind::kRepeat, .children = {Term()}, .min = 1, .max = kUnbounded};
    node.commas = Take("#");
    if (Take("{")) {
      const std::string_view range = TakeUntil("}");
      node.min = range.front() - '0';
      node.max = range.back() - '0';
      Expect("}");
    } else if (Take("?")) {
      node.min = 0;
      node.max = 1;
    } else if (Take("*")) {
      node.min = 0;
    } else if (!Take("+") && !node.commas) {
      return std::move(node.children[0]);
    }
    return node;
  }

  Node Term() {
    if (Take("/")) return {Kind::kDelimiter, "/"};
    if (Take(",")) return {Kind::kDelimiter, ","};
    Node node{Kind::kKeyword};
    if (Take("[")) {
      node = Combination();
      Expect("]");
    } else if (Take("<'")) {
      node = {.kind = Kind::kLonghand, .longhand = PropertyNamed(TakeUntil("'"))};
      Expect("'>");
    } else if (Take("<")) {
      node = {.kind = Kind::kType, .type = &ValueTypeNamed(TakeUntil(">"))};
      Expect(">");
    } else if (node.text = TakeUntil(" ()]?*+#{,|"); Take("(")) {
      node = {Kind::kFunction, node.text, {Combination()}};
      Expect(")");
    }
    return node;
  }

  std::string_view rest_;
};

const Node& Compile(std::string_view grammar) {
  static auto* const compiled = new std::unordered_map<std::string_view, Node>;
  auto found = compiled->find(grammar);
  if (found == compiled->end()) {
    found = compiled->emplace(grammar, Compiler(grammar).Combination()).first;
  }
  return found->second;
}

void MoveTo(Parts& from, Parts& to) { std::ranges::move(from, std::back_inserter(to)); }

// On failure, leaves `tokens` and `parts` as they were.
bool Match(const Node& node, TokenStream& tokens, Parts& parts);

// The longest match wins.
bool MatchOneOf(const Node& node, TokenStream& tokens, Parts& parts) {
  std::optional<TokenStream> furthest;
  const auto start = std::ssize(parts);
  for (const Node& child : node.children) {
    TokenStream attempt = tokens;
    const auto best_end = std::ssize(parts);
    if (!Match(child, attempt, parts)) continue;
    if (furthest && attempt.begin() <= furthest->begin()) {
      parts.resize(best_end);
      continue;
    }
    parts.erase(parts.begin() + start, parts.begin() + best_end);
    furthest = attempt;
    if (attempt.AtEnd()) break;
  }
  if (furthest) tokens = *furthest;
  return furthest.has_value();
}

bool MatchInAnyOrder(const Node& node, TokenStream& tokens, Parts& parts) {
  std::vector<Parts> matched(node.children.size());
  for (size_t i = 0; i < matched.size() && !tokens.AtEnd();) {
    const bool is_new =
        matched[i].empty() && Match(node.children[i], tokens, matched[i]) && !matched[i].empty();
    i = is_new ? 0 : i + 1;
  }
  const size_t start = parts.size();
  for (size_t i = 0; i < matched.size(); ++i) {
    const bool is_optional = node.children[i].kind == Kind::kRepeat && node.children[i].min == 0;
    if (node.kind == Kind::kAllOf && matched[i].empty() && !is_optional) return false;
    MoveTo(matched[i], parts);
  }
  return parts.size() > start;
}

bool MatchRepeat(const Node& node, TokenStream& tokens, Parts& parts) {
  int count = 0;
  for (; count < node.max; ++count) {
    TokenStream attempt = tokens;
    const size_t start = parts.size();
    if (node.commas && count > 0) {
      if (!attempt.Take(',')) break;
      parts.push_back(Value::Keyword(","));
    }
    if (!Match(node.children[0], attempt, parts)) {
      parts.resize(start);
      break;
    }
    tokens = attempt;
  }
  return count >= node.min;
}

bool MatchFunction(const Node& node, const Token& token, Parts& parts) {
  if (!token.IsFunction(node.text)) return false;
  TokenStream inside = TokenStream::Inside(token);
  Parts arguments;
  if (!Match(node.children[0], inside, arguments) || !inside.AtEnd()) return false;
  Value function{.kind = Value::Kind::kFunction, .text = std::string(node.text)};
  if (!arguments.empty()) {
    Value all = Value::FromParts(arguments);
    function.items = all.kind == Value::Kind::kCommaList ? std::move(all.items) : Parts{all};
  }
  parts.push_back(std::move(function));
  return true;
}

bool MatchType(const Node& node, TokenStream& tokens, Parts& parts) {
  const ValueType& type = *node.type;
  if (type.grammar.empty()) {
    std::optional<Value> value =
        type.numeric ? ParseNumeric(tokens.Next(), *type.numeric) : type.parse(tokens);
    if (value) parts.push_back(std::move(*value));
    return value.has_value();
  }
  if (!node.target) node.target = &Compile(type.grammar);
  if (!type.finish) return Match(*node.target, tokens, parts);
  Parts own;
  if (!Match(*node.target, tokens, own) || !type.finish(own)) return false;
  MoveTo(own, parts);
  return true;
}

// As in the standards, <'name'> of a property that takes a list means one item of it.
const Node& OneItemOf(const Node& grammar) {
  const Node& last = grammar.kind == Kind::kOneOf ? grammar.children.back() : grammar;
  return last.kind == Kind::kRepeat && last.commas ? last.children[0] : grammar;
}

bool MatchLonghand(const Node& node, TokenStream& tokens, Parts& parts) {
  if (!node.target) node.target = &OneItemOf(Compile(GrammarOf(node.longhand)));
  Parts own;
  if (!Match(*node.target, tokens, own)) return false;
  parts.push_back({.kind = Value::Kind::kLonghand, .property = node.longhand});
  parts.back().items.push_back(Value::FromParts(own));
  return true;
}

bool MatchWithoutUndoing(const Node& node, TokenStream& tokens, Parts& parts) {
  switch (node.kind) {
    case Kind::kOneOf:
      return MatchOneOf(node, tokens, parts);
    case Kind::kAnyOf:
    case Kind::kAllOf:
      return MatchInAnyOrder(node, tokens, parts);
    case Kind::kSequence:
      return std::ranges::all_of(node.children,
                                 [&](const Node& child) { return Match(child, tokens, parts); });
    case Kind::kRepeat:
      return MatchRepeat(node, tokens, parts);
    case Kind::kKeyword:
    case Kind::kDelimiter:
      if (!(node.kind == Kind::kKeyword ? tokens.TakeIdent(node.text)
                                        : tokens.Take(node.text[0]))) {
        return false;
      }
      parts.push_back(Value::Keyword(node.text));
      return true;
    case Kind::kFunction:
      return MatchFunction(node, tokens.Next(), parts);
    case Kind::kType:
      return MatchType(node, tokens, parts);
    case Kind::kLonghand:
      return MatchLonghand(node, tokens, parts);
  }
  return false;
}

bool Match(const Node& node, TokenStream& tokens, Parts& parts) {
  const TokenStream tokens_before = tokens;
  const size_t parts_before = parts.size();
  if (MatchWithoutUndoing(node, tokens, parts)) return true;
  tokens = tokens_before;
  if (parts.size() > parts_before) parts.resize(parts_before);
  return false;
}

}  // namespace

bool MatchGrammar(std::string_view grammar, TokenStream tokens, Parts& parts) {
  return Match(Compile(grammar), tokens, parts) && tokens.AtEnd() && !parts.empty();
}

std::optional<Value> ParseByGrammar(std::string_view grammar, TokenStream tokens) {
  Parts parts;
  if (!MatchGrammar(grammar, tokens, parts)) return std::nullopt;
  return Value::FromParts(parts);
}

}  // namespace css
