#include "renderer_proc/css/rules/conditions.h"

#include <algorithm>
#include <array>

#include "absl/functional/function_ref.h"
#include "base/strings.h"
#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/selectors/selector.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/unsupported.h"

namespace css {
namespace {

using base::StrCat;
using Type = Token::Type;

// In this order, `and` is the minimum and `or` the maximum.
enum class Truth : int8_t { kFalse = -1, kUnknown, kTrue };
Truth TruthOf(bool holds) { return holds ? Truth::kTrue : Truth::kFalse; }
Truth Not(Truth truth) { return static_cast<Truth>(-static_cast<int>(truth)); }

struct Condition {
  Truth truth;
  std::string text;
};
using Parsed = std::optional<Condition>;
// Evaluates a pair of parentheses, or a function, that holds no further condition.
using LeafEvaluator = absl::FunctionRef<Condition(const Token&)>;

Parsed ParseCondition(TokenStream tokens, LeafEvaluator leaf);

Parsed ParseOperand(const Token& token, LeafEvaluator leaf) {
  if (token.type != Type::kParentheses && token.type != Type::kFunction) return std::nullopt;
  if (token.type == Type::kParentheses) {
    const Parsed inner = ParseCondition(TokenStream::Inside(token), leaf);
    if (inner) return Condition{inner->truth, StrCat("(", inner->text, ")")};
  }
  return leaf(token);
}

Parsed ParseCondition(TokenStream tokens, LeafEvaluator leaf) {
  const bool is_negated = tokens.TakeIdent("not");
  Parsed all = ParseOperand(tokens.Next(), leaf);
  if (all && is_negated) {
    return tokens.AtEnd() ? Parsed({Not(all->truth), "not " + all->text}) : std::nullopt;
  }
  const std::string word = tokens.Peek().IsIdent("or") ? "or" : "and";
  while (all && !tokens.AtEnd()) {
    const Parsed next = tokens.TakeIdent(word) ? ParseOperand(tokens.Next(), leaf) : std::nullopt;
    if (!next) return std::nullopt;
    all->truth =
        word == "or" ? std::max(all->truth, next->truth) : std::min(all->truth, next->truth);
    base::StrAppend(all->text, " ", word, " ", next->text);
  }
  return all;
}

// ---- Media features ----

struct RangeFeature {
  std::string_view name;
  std::string_view grammar;
  double (*value)(const Viewport&);
};

double WidthOf(const Viewport& viewport) { return viewport.width; }
double HeightOf(const Viewport& viewport) { return viewport.height; }

constexpr auto kRangeFeatures = std::to_array<RangeFeature>({
    {"width", "<length>", WidthOf},
    {"height", "<length>", HeightOf},
    {"device-width", "<length>", WidthOf},
    {"device-height", "<length>", HeightOf},
    {"aspect-ratio", "<ratio>", [](const Viewport& v) { return WidthOf(v) / HeightOf(v); }},
    {"resolution", "<resolution>", [](const Viewport&) { return 1.0; }},
    {"device-pixel-ratio", "<number>", [](const Viewport&) { return 1.0; }},
    {"color", "<integer>", [](const Viewport&) { return 8.0; }},
    {"monochrome", "<integer>", [](const Viewport&) { return 0.0; }},
});

// Each feature with its values, of which the first is ours. Chromium: these are the answers that it
// gives when it runs headless, so there is no pointer that can hover.
constexpr auto kDiscreteFeatures = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"orientation", "landscape | portrait"},
    {"prefers-color-scheme", "light | dark"},
    {"prefers-reduced-motion", "no-preference | reduce"},
    {"prefers-contrast", "no-preference | more | less | custom"},
    {"forced-colors", "none | active"},
    {"hover", "none | hover"},
    {"any-hover", "none | hover"},
    {"pointer", "none | fine | coarse"},
    {"any-pointer", "none | fine | coarse"},
    {"scripting", "enabled | none | initial-only"},
    {"display-mode", "browser | standalone | fullscreen | minimal-ui"},
    {"color-gamut", "srgb | p3 | rec2020"},
    {"update", "fast | slow | none"},
});

class FeatureEvaluator {
 public:
  explicit FeatureEvaluator(const Viewport& viewport) : viewport_(viewport) {}

  Condition operator()(const Token& token) const {
    Parsed feature;
    if (token.type == Type::kParentheses) feature = Evaluate(TokenStream::Inside(token));
    if (!feature) {
      MarkUnsupported("CSS media feature", token.source);
      return {Truth::kUnknown, std::string(token.source)};
    }
    return {feature->truth, StrCat("(", feature->text, ")")};
  }

 private:
  static const RangeFeature* FindRange(std::string_view name) {
    const auto* found = std::ranges::find(kRangeFeatures, name, &RangeFeature::name);
    return found == kRangeFeatures.end() ? nullptr : found;
  }

  static bool IsComparison(const Token& token) {
    return token.Is('<') || token.Is('>') || token.Is('=');
  }

  Parsed Evaluate(TokenStream tokens) const {
    if (std::ranges::any_of(tokens, IsComparison)) return EvaluateRange(tokens);
    if (tokens.Peek().type != Type::kIdent) return std::nullopt;
    const std::string name = base::ToLower(tokens.Next().text);
    const bool has_value = tokens.Take(':');
    if (has_value == tokens.AtEnd()) return std::nullopt;
    Parsed result = EvaluateDiscrete(name, tokens);
    if (!result) result = EvaluatePlain(name, tokens);
    if (result) result->text = JoinParts({name, result->text}, ": ");
    return result;
  }

  Parsed EvaluateDiscrete(std::string_view name, TokenStream value) const {
    const auto* feature =
        std::ranges::find(kDiscreteFeatures, name, [](auto& each) { return each.first; });
    if (feature == kDiscreteFeatures.end()) return std::nullopt;
    std::string_view ours = feature->second.substr(0, feature->second.find(' '));
    if (name == "orientation" && viewport_.height >= viewport_.width) ours = "portrait";
    if (value.AtEnd()) return Condition{TruthOf(ours != "none" && ours != "no-preference")};
    const std::optional<Value> wanted = ParseByGrammar(feature->second, value);
    return wanted ? Parsed({TruthOf(wanted->Is(ours)), wanted->text}) : std::nullopt;
  }

  // `width`, `width: 1px` or `min-width: 1px`.
  Parsed EvaluatePlain(std::string_view name, TokenStream value) const {
    if (name.starts_with("-webkit-")) name.remove_prefix(name.find('-', 1) + 1);
    const char* comparison = name.starts_with("min-")   ? ">="
                             : name.starts_with("max-") ? "<="
                                                        : "=";
    if (comparison[0] != '=' && !value.AtEnd()) name.remove_prefix(name.find('-') + 1);
    const RangeFeature* feature = FindRange(name);
    if (!feature) return std::nullopt;
    if (value.AtEnd()) return Condition{TruthOf(feature->value(viewport_) != 0)};
    return Compare(*feature, comparison, value, false);
  }

  // `width >= 1px`, `1px < width` or `1px < width < 2px`.
  Parsed EvaluateRange(TokenStream tokens) const {
    const TokenStream left = TakeOperand(tokens);
    const std::string first = TakeComparison(tokens);
    const TokenStream middle = TakeOperand(tokens);
    const std::string second = TakeComparison(tokens);
    if (const RangeFeature* feature = FindRange(base::ToLower(left.source()))) {
      Parsed result = second.empty() ? Compare(*feature, first, middle, false) : std::nullopt;
      if (result) result->text = JoinParts({std::string(feature->name), first, result->text});
      return result;
    }
    const RangeFeature* feature = FindRange(base::ToLower(middle.source()));
    if (!feature || (!second.empty() && (second[0] != first[0] || first == "=")))
      return std::nullopt;
    const Parsed low = Compare(*feature, first, left, true);
    const Parsed high =
        second.empty() ? Condition{Truth::kTrue} : Compare(*feature, second, tokens, false);
    if (!low || !high) return std::nullopt;
    return Condition{std::min(low->truth, high->truth),
                     JoinParts({low->text, first, std::string(feature->name), second, high->text})};
  }

  static TokenStream TakeOperand(TokenStream& tokens) {
    const TokenStream start = tokens;
    while (!tokens.AtEnd() && !IsComparison(tokens.Peek())) tokens.Next();
    return start.UpTo(tokens);
  }

  static std::string TakeComparison(TokenStream& tokens) {
    if (tokens.AtEnd()) return {};
    std::string comparison(1, tokens.Next().delimiter);
    if (comparison != "=" && !tokens.Peek().follows_space && tokens.Take('=')) comparison += '=';
    return comparison;
  }

  // The text of the result is that of the value alone.
  Parsed Compare(const RangeFeature& feature, std::string_view comparison, TokenStream tokens,
                 bool value_is_first) const {
    const std::optional<Value> value = ParseByGrammar(feature.grammar, tokens);
    if (!value || comparison.empty()) return std::nullopt;
    const LengthBases bases{.viewport_width = viewport_.width, .viewport_height = viewport_.height};
    const std::span<const Value> items = value->SpaceItems();
    double right = css::Evaluate(items[0], &bases);
    if (items.size() > 1) right /= css::Evaluate(items.back(), &bases);
    double left = feature.value(viewport_);
    if (value_is_first) std::swap(left, right);
    const bool holds =
        left == right ? comparison.back() == '=' : comparison[0] == (left < right ? '<' : '>');
    return Condition{TruthOf(holds), Serialize(*value)};
  }

  const Viewport& viewport_;
};

Parsed ParseMediaQuery(TokenStream tokens, const FeatureEvaluator& evaluator) {
  if (Parsed condition = ParseCondition(tokens, evaluator)) return condition;
  const std::string prefix = tokens.TakeIdent("not")    ? "not"
                             : tokens.TakeIdent("only") ? "only"
                                                        : "";
  const Token& token = tokens.Next();
  const std::string type = base::ToLower(token.text);
  if (token.type != Type::kIdent || type == "and" || type == "or" || type == "not" ||
      type == "only") {
    return std::nullopt;
  }
  Condition query{TruthOf(type == "all" || type == "screen"), JoinParts({prefix, type})};
  if (!tokens.AtEnd()) {
    const Parsed rest = tokens.TakeIdent("and") ? ParseCondition(tokens, evaluator) : std::nullopt;
    if (!rest) return std::nullopt;
    query = {std::min(query.truth, rest->truth),
             query.text == "all" ? rest->text : query.text + " and " + rest->text};
  }
  if (prefix == "not") query.truth = Not(query.truth);
  return query;
}

Condition EvaluateSupportsLeaf(const Token& token) {
  const TokenStream inside = TokenStream::Inside(token);
  if (token.type == Type::kParentheses) return {TruthOf(IsSupportedDeclaration(inside))};
  const SelectorListPtr list = token.IsFunction("selector") ? ParseSelectors(inside) : nullptr;
  return {TruthOf(list && list->size() == 1 && !list->front().never_matches)};
}

}  // namespace

MediaResult EvaluateMediaQueries(std::string_view list, const Viewport& viewport) {
  const Tokens tokens(list);
  if (tokens.stream().AtEnd()) return {true};
  MediaResult result{false};
  for (const TokenStream& part : tokens.stream().SplitAtCommas()) {
    const Condition query = ParseMediaQuery(part, FeatureEvaluator(viewport))
                                .value_or(Condition{Truth::kFalse, "not all"});
    result.matches |= query.truth == Truth::kTrue;
    base::StrAppend(result.text, result.text.empty() ? "" : ", ", query.text);
  }
  return result;
}

std::optional<bool> EvaluateSupports(TokenStream condition) {
  const Parsed result = ParseCondition(condition, EvaluateSupportsLeaf);
  return result ? std::optional(result->truth == Truth::kTrue) : std::nullopt;
}

bool IsSupportedDeclaration(TokenStream tokens) {
  const std::optional<RawDeclaration> declaration = ParseRawDeclaration(tokens);
  return declaration && IsSupported(declaration->name, declaration->value);
}

}  // namespace css
