#include "renderer_proc/css/selectors/pseudo_classes.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/strings.h"
#include "renderer_proc/css/values/math.h"

namespace css {
namespace {

using Kind = SimpleSelector::Kind;
using dom::State;

struct PseudoClass {
  std::string_view name;
  Kind kind;
  State state{};
  Nth nth;
  std::string_view definition;
};

constexpr PseudoClass OfState(std::string_view name, State state) {
  return {name, Kind::kState, state};
}
constexpr PseudoClass OfPlace(std::string_view name, Nth nth) {
  return {name, Kind::kNth, {}, nth};
}
// Defining one by other selectors also tells invalidation what it depends on.
constexpr PseudoClass Defined(std::string_view name, std::string_view definition) {
  return {.name = name, .kind = Kind::kIs, .definition = definition};
}

constexpr auto kPseudoClasses = std::to_array<PseudoClass>({
    OfState("hover", State::kHover),
    OfState("active", State::kActive),
    OfState("focus", State::kFocus),
    OfState("focus-visible", State::kFocusVisible),
    OfState("focus-within", State::kFocusWithin),
    OfState("checked", State::kChecked),
    OfState("indeterminate", State::kIndeterminate),
    OfState("disabled", State::kDisabled),
    OfState("placeholder-shown", State::kPlaceholderShown),
    OfState("invalid", State::kInvalid),
    OfState("valid", State::kValid),
    OfState("target", State::kTarget),
    OfState("open", State::kOpen),
    OfState("modal", State::kModal),
    OfState("popover-open", State::kPopoverOpen),
    OfState("-internal-undefined", State::kUndefined),
    OfPlace("first-child", {}),
    OfPlace("last-child", {.from_end = true}),
    OfPlace("first-of-type", {.of_type = true}),
    OfPlace("last-of-type", {.from_end = true, .of_type = true}),
    {"root", Kind::kRoot},
    {"scope", Kind::kScope},
    {"host", Kind::kHost},
    {"empty", Kind::kEmpty},
    Defined("only-child", ":first-child:last-child"),
    Defined("only-of-type", ":first-of-type:last-of-type"),
    Defined("defined", ":not(:-internal-undefined)"),
    Defined("link", "a[href], area[href]"),
    Defined("any-link", ":link"),
    Defined("enabled",
            ":is(button, input, select, textarea, optgroup, option, fieldset):not(:disabled)"),
    Defined("required", ":is(input, select, textarea)[required]"),
    Defined("optional", ":is(input, select, textarea):not([required]), button"),
    Defined("read-write",
            ":is(textarea, input:not([type=checkbox], [type=radio], [type=button], [type=submit],"
            "[type=reset], [type=range], [type=color], [type=file], [type=hidden], [type=image]))"
            ":not([readonly], :disabled), [contenteditable]:not([contenteditable=false i])"),
    Defined("read-only", ":not(:read-write)"),
    // There is no history, no autofill and no full screen for these to be true of.
    Defined("visited", ":not(*)"),
    Defined("autofill", ":not(*)"),
    Defined("-webkit-autofill", ":not(*)"),
    Defined("fullscreen", ":not(*)"),
});

template <size_t kSize>
bool Contains(const std::array<std::string_view, kSize>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool IsInteger(const Token& token) {
  return token.type == Token::Type::kNumber && token.is_integer;
}
bool IsSigned(const Token& token) { return token.source[0] == '+' || token.source[0] == '-'; }

// `after_n` is what the tokenizer left joined to the n: nothing, "-", or "-3".
std::optional<int> ParseB(std::string_view after_n, TokenStream& tokens) {
  if (after_n.size() > 1) {
    int b = 0;
    const auto [end, error] = std::from_chars(after_n.begin(), after_n.end(), b);
    return after_n[0] == '-' && end == after_n.end() ? std::optional(b) : std::nullopt;
  }
  if (!after_n.empty() && after_n != "-") return std::nullopt;
  const int sign = !after_n.empty() || tokens.Take('-') ? -1 : tokens.Take('+') ? 1 : 0;
  if (sign == 0 && !IsInteger(tokens.Peek())) return 0;
  const Token& number = tokens.Next();
  if (!IsInteger(number) || IsSigned(number) != (sign == 0)) return std::nullopt;
  return ToInteger(sign < 0 ? -number.number : number.number);
}

}  // namespace

std::optional<SimpleSelector> FindPseudoClass(std::string_view name) {
  const auto* found = std::ranges::find(kPseudoClasses, name, &PseudoClass::name);
  if (found == kPseudoClasses.end()) return std::nullopt;
  SimpleSelector simple{.kind = found->kind, .state = found->state, .nth = found->nth};
  if (found->kind == Kind::kIs) simple.list = ParseSelectors(Tokens(found->definition).stream());
  simple.text = base::StrCat(":", name);
  return simple;
}

bool IsKnownPseudoElement(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"before", "after", "marker", "placeholder", "first-line", "first-letter", "selection",
       "backdrop", "file-selector-button", "details-content", "target-text", "cue"});
  return Contains(kNames, name) || name.starts_with("-webkit-");
}

bool HasCaseInsensitiveValue(std::string_view attribute) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"type",     "align",    "valign",   "dir",    "lang",    "hreflang", "rel",
       "target",   "method",   "enctype",  "media",  "charset", "checked",  "disabled",
       "selected", "readonly", "multiple", "accept", "scope",   "clear",    "color"});
  return Contains(kNames, attribute);
}

std::optional<Nth> ParseAnPlusB(TokenStream& tokens) {
  if (tokens.TakeIdent("odd")) return Nth{2, 1};
  if (tokens.TakeIdent("even")) return Nth{2, 0};
  if (IsInteger(tokens.Peek())) return Nth{0, ToInteger(tokens.Next().number)};
  const bool has_plus = tokens.Take('+');
  const Token& token = tokens.Next();
  const bool is_dimension = token.type == Token::Type::kDimension && token.is_integer;
  if (!is_dimension && token.type != Token::Type::kIdent) return std::nullopt;
  const bool has_minus = !is_dimension && token.text.starts_with('-');
  if (has_plus && (is_dimension || has_minus || token.follows_space)) return std::nullopt;
  const std::string_view unit = token.text.substr(has_minus ? 1 : 0);
  if (!unit.starts_with('n') && !unit.starts_with('N')) return std::nullopt;
  const std::optional<int> b = ParseB(unit.substr(1), tokens);
  if (!b) return std::nullopt;
  return Nth{is_dimension ? ToInteger(token.number) : has_minus ? -1 : 1, *b};
}

std::string SerializeAnPlusB(const Nth& nth) {
  if (nth.a == 0) return base::StrCat(nth.b);
  const std::string a = nth.a == 1 ? "" : nth.a == -1 ? "-" : base::StrCat(nth.a);
  return base::StrCat(a, "n", nth.b > 0 ? "+" : "", nth.b != 0 ? base::StrCat(nth.b) : "");
}

}  // namespace css
