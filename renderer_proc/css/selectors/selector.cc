#include "renderer_proc/css/selectors/selector.h"

#include <algorithm>
#include <optional>

#include "base/strings.h"
#include "renderer_proc/css/selectors/pseudo_classes.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/keyword_names.h"

namespace css {
namespace {

using Kind = SimpleSelector::Kind;
using Type = Token::Type;
using Simple = std::optional<SimpleSelector>;

constexpr uint32_t kTypeSpecificity = 1;
constexpr uint32_t kClassSpecificity = 1 << 10;
constexpr uint32_t kIdSpecificity = 1 << 20;
// Keeps each count of specificity within its ten bits, matching within the stack, and `& &` nested
// in itself from doubling without end.
constexpr uint32_t kMaxSize = 1023;

uint32_t SpecificityOf(const SimpleSelector& simple) {
  uint32_t of_list = 0;
  for (size_t i = 0; simple.list && i < simple.list->size(); ++i) {
    of_list = std::max(of_list, (*simple.list)[i].specificity);
  }
  if (simple.kind == Kind::kUniversal || simple.kind == Kind::kAnchor) return 0;
  if (simple.kind == Kind::kType || simple.kind == Kind::kPseudoElement)
    return kTypeSpecificity + of_list;
  if (simple.kind == Kind::kId) return kIdSpecificity;
  if (simple.kind == Kind::kNth || simple.kind == Kind::kHost) return kClassSpecificity + of_list;
  if (simple.kind == Kind::kNot || simple.kind == Kind::kHas) return of_list;
  if (simple.text == ":is" || simple.text == "&") return of_list;
  return simple.text == ":where" ? 0 : kClassSpecificity;
}

void Append(SimpleSelector simple, ComplexSelector& complex) {
  complex.specificity += SpecificityOf(simple);
  ++complex.size;
  for (size_t i = 0; simple.list && i < simple.list->size(); ++i)
    complex.size += (*simple.list)[i].size;
  complex.compounds.back().simples.push_back(std::move(simple));
}

std::optional<Combinator> TakeCombinator(TokenStream& tokens) {
  for (const char sign : {'>', '+', '~'}) {
    if (tokens.Take(sign)) return static_cast<Combinator>(sign);
  }
  return std::nullopt;
}

// Simplified: there is no @namespace, so the only prefix is `*|`.
void SkipAnyNamespace(TokenStream& tokens) {
  TokenStream after = tokens;
  if (after.Take('*') && after.Take('|')) tokens = after;
}

SimpleSelector Named(Kind kind, std::string_view name) {
  const dom::Atom as_written(name);
  const bool is_lower =
      kind == Kind::kId || kind == Kind::kClass || std::ranges::none_of(name, absl::ascii_isupper);
  return {.kind = kind,
          .name = is_lower ? as_written : dom::Atom(base::ToLower(name)),
          .name_as_written = as_written};
}

Simple ParseAttribute(TokenStream tokens) {
  SkipAnyNamespace(tokens);
  if (tokens.Peek().type != Type::kIdent) return std::nullopt;
  SimpleSelector simple = Named(Kind::kAttribute, tokens.Next().text);
  if (tokens.AtEnd()) return simple;
  simple.comparison = tokens.Next().delimiter;
  if (std::string_view("=~|^$*").find(simple.comparison) == std::string_view::npos) return {};
  if (simple.comparison != '=' && (tokens.Peek().follows_space || !tokens.Take('='))) return {};
  const Token& value = tokens.Next();
  if (value.type != Type::kIdent && value.type != Type::kString) return std::nullopt;
  if (tokens.TakeIdent("i")) simple.text = " i";
  simple.ignores_case = !simple.text.empty() || HasCaseInsensitiveValue(simple.name.text());
  simple.value = value.text;
  return tokens.AtEnd() ? Simple(simple) : std::nullopt;
}

class SelectorParser {
 public:
  enum class Place { kTop, kArgument, kForgivingArgument, kHasArgument };

  explicit SelectorParser(const SelectorListPtr& parent) : parent_(parent) {}

  SelectorListPtr ParseList(TokenStream tokens, Place place) {
    auto list = std::make_shared<SelectorList>();
    for (const TokenStream& part : tokens.SplitAtCommas()) {
      std::optional<ComplexSelector> complex = ParseComplex(part, place);
      if (complex) list->push_back(std::move(*complex));
      if (!complex && place != Place::kForgivingArgument) return nullptr;
    }
    return list;
  }

 private:
  std::optional<ComplexSelector> ParseComplex(TokenStream tokens, Place place) {
    ComplexSelector complex;
    const bool has_ampersand =
        std::ranges::any_of(tokens, [](const Token& t) { return t.Is('&'); });
    std::optional<Combinator> combinator = TakeCombinator(tokens);
    // A relative selector gets its missing start.
    if (place == Place::kHasArgument) {
      complex.compounds.emplace_back();
      Append({Kind::kAnchor}, complex);
    } else if (place == Place::kTop && parent_ && (combinator || !has_ampersand)) {
      complex.compounds.emplace_back();
      Append(Nesting(), complex);
    } else if (combinator) {
      return std::nullopt;
    }
    do {
      complex.compounds.push_back({combinator.value_or(Combinator::kDescendant)});
      if (!ParseCompound(tokens, complex)) return std::nullopt;
      combinator = TakeCombinator(tokens);
      const bool has_pseudo_element = complex.pseudo != Pseudo::kNone || complex.never_matches;
      if (has_pseudo_element && (place != Place::kTop || combinator || !tokens.AtEnd())) return {};
    } while (combinator || tokens.Peek().follows_space);
    return tokens.AtEnd() ? std::optional(std::move(complex)) : std::nullopt;
  }

  bool ParseCompound(TokenStream& tokens, ComplexSelector& complex) {
    const std::vector<SimpleSelector>& simples = complex.compounds.back().simples;
    SkipAnyNamespace(tokens);
    if (tokens.Take('*')) {
      Append({.text = "*"}, complex);
    } else if (tokens.Peek().type == Type::kIdent) {
      Append(Named(Kind::kType, tokens.Next().text), complex);
    }
    while (simples.empty() || !(tokens.AtEnd() || tokens.Peek().follows_space)) {
      if (TokenStream ahead = tokens; !simples.empty() && TakeCombinator(ahead)) break;
      Simple simple = ParseSimple(tokens);
      if (!simple || !NotePseudoElement(*simple, complex)) return false;
      Append(std::move(*simple), complex);
      if (complex.size > kMaxSize) return false;
    }
    return complex.size <= kMaxSize;
  }

  // Chromium: only its own prefixed pseudo-elements, such as a scrollbar's, can be followed.
  static bool NotePseudoElement(const SimpleSelector& simple, ComplexSelector& complex) {
    if (complex.pseudo != Pseudo::kNone) return false;
    if (simple.kind != Kind::kPseudoElement) return true;
    const std::string name = simple.text.substr(2);
    complex.pseudo =
        name == "-webkit-input-placeholder" ? Pseudo::kPlaceholder : KeywordAs<Pseudo>(name);
    complex.never_matches |= complex.pseudo == Pseudo::kNone;
    return true;
  }

  // Outside any style rule, `&` is :scope.
  SimpleSelector Nesting() const {
    return {.kind = parent_ ? Kind::kIs : Kind::kScope, .list = parent_, .text = "&"};
  }

  Simple ParseSimple(TokenStream& tokens) {
    const Token& token = tokens.Next();
    if (token.type == Type::kHash && token.is_id) return Named(Kind::kId, token.text);
    if (token.type == Type::kBrackets) return ParseAttribute(TokenStream::Inside(token));
    if (token.Is('&')) return Nesting();
    if (tokens.Peek().follows_space) return std::nullopt;
    if (token.Is('.') && tokens.Peek().type == Type::kIdent) {
      return Named(Kind::kClass, tokens.Next().text);
    }
    return token.Is(':') ? ParsePseudo(tokens) : std::nullopt;
  }

  Simple ParsePseudo(TokenStream& tokens) {
    const bool has_two_colons = tokens.Take(':');
    const Token& token = tokens.Next();
    const std::string name = base::ToLower(token.text);
    if (token.type == Type::kFunction && !has_two_colons) {
      return ParseFunction(name, TokenStream::Inside(token));
    }
    if (token.type == Type::kFunction && name == "slotted") {
      return WithCompound({.kind = Kind::kPseudoElement, .text = "::slotted"},
                          TokenStream::Inside(token));
    }
    if (token.type != Type::kIdent || token.follows_space) return std::nullopt;
    const bool is_from_css2 =
        name == "before" || name == "after" || name == "first-line" || name == "first-letter";
    if (!has_two_colons && !is_from_css2) return FindPseudoClass(name);
    if (!IsKnownPseudoElement(name)) return std::nullopt;
    return SimpleSelector{.kind = Kind::kPseudoElement, .text = "::" + name};
  }

  Simple WithCompound(SimpleSelector simple, TokenStream inside) {
    simple.list = ParseList(inside, Place::kArgument);
    const bool is_one =
        simple.list && simple.list->size() == 1 && simple.list->front().compounds.size() == 1;
    return is_one ? Simple(std::move(simple)) : std::nullopt;
  }

  Simple ParseFunction(const std::string& name, TokenStream inside) {
    SimpleSelector simple{.text = ":" + name};
    if (name == "host") return WithCompound({.kind = Kind::kHost, .text = ":host"}, inside);
    if (name.starts_with("nth-")) return ParseNth(std::move(simple), inside);
    if (name == "lang" || name == "dir") {
      simple.kind = name == "lang" ? Kind::kLang : Kind::kDir;
      simple.name = dom::Atom(name);
      const Token& argument = inside.Next();
      simple.value = argument.text;
      return argument.type == Type::kIdent && inside.AtEnd() ? Simple(simple) : std::nullopt;
    }
    if (name == "is" || name == "where") {
      simple.kind = Kind::kIs;
      simple.list = ParseList(inside, Place::kForgivingArgument);
    } else if (name == "not") {
      simple.kind = Kind::kNot;
      simple.list = ParseList(inside, Place::kArgument);
    } else if (name == "has" && !is_inside_has_) {
      simple.kind = Kind::kHas;
      is_inside_has_ = true;
      simple.list = ParseList(inside, Place::kHasArgument);
      is_inside_has_ = false;
    }
    return simple.list ? Simple(std::move(simple)) : std::nullopt;
  }

  Simple ParseNth(SimpleSelector simple, TokenStream inside) {
    const std::optional<Nth> nth = ParseAnPlusB(inside);
    if (!nth) return std::nullopt;
    simple.kind = Kind::kNth;
    simple.nth = {nth->a, nth->b, simple.text.starts_with(":nth-last-"),
                  simple.text.ends_with("-of-type")};
    const std::string expected = base::StrCat(":nth-", simple.nth.from_end ? "last-" : "",
                                              simple.nth.of_type ? "of-type" : "child");
    if (simple.text != expected) return std::nullopt;
    if (inside.AtEnd()) return simple;
    if (simple.nth.of_type || !inside.TakeIdent("of")) return std::nullopt;
    simple.list = ParseList(inside, Place::kArgument);
    return simple.list ? Simple(std::move(simple)) : std::nullopt;
  }

  const SelectorListPtr& parent_;
  bool is_inside_has_ = false;
};

std::string SerializeSimple(const SimpleSelector& simple) {
  using base::StrCat;
  std::string name = SerializeIdentifier(simple.name.text());
  if (simple.kind == Kind::kType) return name;
  if (simple.kind == Kind::kId) return "#" + name;
  if (simple.kind == Kind::kClass) return "." + name;
  if (simple.kind == Kind::kAttribute) {
    if (simple.comparison == 0) return StrCat("[", name, "]");
    return StrCat("[", name, std::string(simple.comparison == '=' ? 0 : 1, simple.comparison), "=",
                  SerializeString(simple.value), simple.text, "]");
  }
  if (simple.kind == Kind::kLang || simple.kind == Kind::kDir) {
    return StrCat(simple.text, "(", SerializeIdentifier(simple.value), ")");
  }
  if (simple.text.starts_with(":nth-")) {
    return StrCat(simple.text, "(", SerializeAnPlusB(simple.nth),
                  simple.list ? " of " + Serialize(*simple.list) : "", ")");
  }
  const bool has_arguments =
      simple.list && (simple.kind != Kind::kIs || simple.text == ":is" || simple.text == ":where");
  return has_arguments ? StrCat(simple.text, "(", Serialize(*simple.list), ")") : simple.text;
}

std::string SerializeComplex(const ComplexSelector& complex) {
  std::vector<std::string> parts;
  for (const CompoundSelector& compound : complex.compounds) {
    if (compound.combinator != Combinator::kDescendant) {
      parts.emplace_back(1, static_cast<char>(compound.combinator));
    }
    parts.push_back(JoinEach(compound.simples, "", SerializeSimple));
    if (parts.back().size() > 1 && parts.back()[0] == '*') parts.back().erase(0, 1);
  }
  return JoinParts(parts);
}

}  // namespace

SelectorListPtr ParseSelectors(TokenStream tokens, const SelectorListPtr& parent) {
  return SelectorParser(parent).ParseList(tokens, SelectorParser::Place::kTop);
}

const SelectorList* SlottedArgument(const ComplexSelector& selector) {
  const SimpleSelector& last = selector.compounds.back().simples.back();
  return last.kind == Kind::kPseudoElement ? last.list.get() : nullptr;
}

std::string Serialize(const SelectorList& selectors) {
  return JoinEach(selectors, ", ", SerializeComplex);
}

}  // namespace css
