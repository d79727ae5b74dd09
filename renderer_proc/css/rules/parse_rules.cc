#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/rules/conditions.h"
#include "renderer_proc/css/rules/rule.h"
#include "renderer_proc/css/unsupported.h"

namespace css {
namespace {

using Kind = Rule::Kind;
using Type = Token::Type;

RulePtr NewRule(Kind kind, SelectorListPtr selectors = nullptr) {
  auto rule = std::make_shared<Rule>();
  rule->kind = kind;
  rule->selectors = std::move(selectors);
  return rule;
}

std::optional<std::string> ParseLayerName(TokenStream tokens) {
  std::string name;
  do {
    if (tokens.Peek().type != Type::kIdent) return std::nullopt;
    base::StrAppend(name, name.empty() ? "" : ".", tokens.Next().text);
  } while (tokens.Take('.'));
  return tokens.AtEnd() ? std::optional(name) : std::nullopt;
}

RulePtr ParseImport(TokenStream prelude) {
  const TokenStream start = prelude;
  prelude.Next();
  const std::optional<Value> url = ParseByGrammar("<url> | <string>", start.UpTo(prelude));
  if (!url) return nullptr;
  RulePtr rule = NewRule(Kind::kImport);
  rule->name = url->text;
  if (prelude.TakeIdent("layer")) {
    rule->layers = {""};
  } else if (prelude.Peek().IsFunction("layer")) {
    rule->layers = {ParseLayerName(TokenStream::Inside(prelude.Next())).value_or("")};
  }
  if (prelude.Peek().IsFunction("supports")) {
    const TokenStream inside = TokenStream::Inside(prelude.Next());
    rule->is_supported = EvaluateSupports(inside).value_or(IsSupportedDeclaration(inside));
  }
  rule->condition = prelude.source();
  return rule;
}

RulePtr ParseProperty(TokenStream prelude, TokenStream block) {
  RulePtr rule = NewRule(Kind::kProperty);
  rule->name = prelude.source();
  rule->registration = std::make_unique<Registration>();
  bool has_inherits = false;
  while (const std::optional<RawItem> item = ConsumeBlockItem(block)) {
    const auto* raw = std::get_if<RawDeclaration>(&*item);
    const std::string name = raw ? base::ToLower(raw->name) : "";
    if (name == "syntax") rule->registration->syntax = raw->value.Peek().text;
    if (name == "inherits") rule->registration->inherits = raw->value.Peek().IsIdent("true");
    if (name == "initial-value") rule->registration->initial_value = raw->value.source();
    has_inherits |= name == "inherits";
  }
  const bool is_whole = has_inherits && !rule->registration->syntax.empty();
  return is_whole && IsCustomPropertyName(rule->name) ? rule : nullptr;
}

class RuleParser {
 public:
  explicit RuleParser(const ParserContext& context) : context_(context) {}

  // `outer` are the selectors of the style rule that this one is nested in, if any.
  RulePtr Parse(const RawRule& raw, const SelectorListPtr& outer) {
    if (raw.at_keyword.empty()) return ParseStyleRule(raw, outer);
    const std::string name = base::ToLower(raw.at_keyword);
    if (name == "layer") return ParseLayer(raw, outer);
    if (name == "import") return raw.block || outer ? nullptr : ParseImport(raw.prelude);
    if (name == "media" || name == "supports") return ParseConditional(name, raw, outer);
    if (name == "keyframes" || name == "-webkit-keyframes")
      return outer ? nullptr : ParseKeyframes(raw);
    if (name == "starting-style") return ParseStartingStyle(raw, outer);
    if (name == "property")
      return raw.block && !outer ? ParseProperty(raw.prelude, *raw.block) : nullptr;
    if (name != "charset") MarkUnsupported("CSS rule", "@" + name);
    return nullptr;
  }

  // @import counts only at the start of a sheet.
  Rules ParseRuleList(TokenStream tokens, bool allows_imports) {
    Rules rules;
    while (const std::optional<RawRule> raw = ConsumeRule(tokens)) {
      RulePtr rule = Parse(*raw, nullptr);
      if (!rule || (rule->kind == Kind::kImport && !allows_imports)) continue;
      allows_imports &= rule->kind == Kind::kImport || rule->kind == Kind::kLayerStatement;
      rules.push_back(std::move(rule));
    }
    return rules;
  }

  RulePtr ParseKeyframe(const RawRule& raw) {
    const auto offsets = ParseByGrammar("[from | to | <percentage+>]#", raw.prelude);
    if (!offsets || !raw.block || !raw.at_keyword.empty()) return nullptr;
    RulePtr rule = NewRule(Kind::kKeyframe);
    for (const Value& offset : offsets->CommaItems()) {
      rule->offsets.push_back(offset.Is("from") ? 0
                              : offset.Is("to") ? 1
                                                : Evaluate(offset, nullptr));
    }
    rule->declarations = {raw.block->source(), context_};
    return std::ranges::max(rule->offsets) <= 1 ? rule : nullptr;
  }

 private:
  RulePtr ParseStyleRule(const RawRule& raw, const SelectorListPtr& outer) {
    if (!raw.block) return nullptr;
    SelectorListPtr selectors = ParseSelectors(raw.prelude, outer);
    if (!selectors) {
      MarkUnsupported("CSS selector", raw.prelude.source());
      return nullptr;
    }
    for (const ComplexSelector& selector : *selectors) {
      if (!selector.never_matches) continue;
      const auto& simples = selector.compounds.back().simples;
      MarkUnsupported(
          "CSS selector",
          std::ranges::find(simples, SimpleSelector::Kind::kPseudoElement, &SimpleSelector::kind)
              ->text);
    }
    RulePtr rule = NewRule(Kind::kStyle, std::move(selectors));
    rule->declarations = {"", context_};
    ParseStyleBlock(*raw.block, *rule);
    return rule;
  }

  // Declarations mixed with nested rules. Only the extent of each run of them is found here.
  void ParseStyleBlock(TokenStream block, Rule& rule) {
    TokenStream run_start = block;
    TokenStream run_end = block;
    const auto end_run = [&] {
      const std::string_view text = run_start.UpTo(run_end).source();
      if (text.empty()) return;
      const bool is_own = rule.kind == Kind::kStyle && rule.children.empty();
      if (!is_own) rule.children.push_back(NewRule(Kind::kNestedDeclarations, rule.selectors));
      (is_own ? rule : *rule.children.back()).declarations = {text, context_};
    };
    while (const std::optional<RawItem> item = ConsumeBlockItem(block)) {
      const auto* raw = std::get_if<RawRule>(&*item);
      if (!raw) {
        run_end = block;
      } else if (RulePtr nested = Parse(*raw, rule.selectors)) {
        end_run();
        rule.children.push_back(std::move(nested));
        run_start = run_end = block;
      }
    }
    end_run();
  }

  void ParseChildren(TokenStream block, Rule& group) {
    if (group.selectors) return ParseStyleBlock(block, group);
    group.children = ParseRuleList(block, false);
  }

  RulePtr ParseConditional(std::string_view name, const RawRule& raw,
                           const SelectorListPtr& outer) {
    const std::optional<bool> supported = name == "media" ? true : EvaluateSupports(raw.prelude);
    if (!raw.block || !supported) return nullptr;
    RulePtr rule = NewRule(name == "media" ? Kind::kMedia : Kind::kSupports, outer);
    rule->condition = raw.prelude.source();
    rule->is_supported = *supported;
    ParseChildren(*raw.block, *rule);
    return rule;
  }

  RulePtr ParseStartingStyle(const RawRule& raw, const SelectorListPtr& outer) {
    if (!raw.block || !raw.prelude.AtEnd()) return nullptr;
    RulePtr rule = NewRule(Kind::kStartingStyle, outer);
    ParseChildren(*raw.block, *rule);
    return rule;
  }

  RulePtr ParseLayer(const RawRule& raw, const SelectorListPtr& outer) {
    RulePtr rule = NewRule(raw.block ? Kind::kLayerBlock : Kind::kLayerStatement, outer);
    for (const TokenStream& part : raw.prelude.SplitAtCommas()) {
      const std::optional<std::string> name = raw.block && part.AtEnd() ? "" : ParseLayerName(part);
      if (!name || (raw.block && !rule->layers.empty())) return nullptr;
      rule->layers.push_back(*name);
    }
    if (raw.block) ParseChildren(*raw.block, *rule);
    return rule;
  }

  RulePtr ParseKeyframes(const RawRule& raw) {
    const std::optional<Value> name = ParseByGrammar("<custom-ident> | <string>", raw.prelude);
    if (!name || !raw.block) return nullptr;
    RulePtr rule = NewRule(Kind::kKeyframes);
    rule->name = name->text;
    for (TokenStream block = *raw.block; const std::optional<RawRule> each = ConsumeRule(block);) {
      if (RulePtr keyframe = ParseKeyframe(*each)) rule->children.push_back(std::move(keyframe));
    }
    return rule;
  }

  const ParserContext& context_;
};

}  // namespace

Rules ParseStyleSheet(std::string_view text, const ParserContext& context) {
  return RuleParser(context).ParseRuleList(Tokens(text).stream(), true);
}

RulePtr ParseOneRule(std::string_view text, const Rule* parent, const ParserContext& context) {
  const Tokens tokens(text);
  TokenStream rest = tokens.stream();
  const std::optional<RawRule> raw = ConsumeRule(rest);
  if (!raw || !rest.AtEnd()) return nullptr;
  RuleParser parser(context);
  if (parent && parent->kind == Kind::kKeyframes) return parser.ParseKeyframe(*raw);
  return parser.Parse(*raw, parent ? parent->selectors : nullptr);
}

}  // namespace css
