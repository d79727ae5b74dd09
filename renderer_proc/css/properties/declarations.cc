#include "renderer_proc/css/properties/declarations.h"

#include <algorithm>
#include <bitset>
#include <ranges>
#include <unordered_set>

#include "base/strings.h"
#include "renderer_proc/css/properties/shorthands.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/unsupported.h"

namespace css {
namespace {

using Type = Token::Type;

bool IsSubstitution(const Token& token) {
  return token.IsFunction("var") || token.IsFunction("env");
}

// Whether the tokens could be a custom property's value.
bool IsWellFormed(TokenStream value) {
  for (TokenStream rest = value; !rest.AtEnd();) {
    if (const Token& token = rest.Next(); token.Is('!') || token.Is(';')) return false;
  }
  return std::ranges::all_of(value, [](const Token& token) {
    if (!token.IsFunction("var")) return token.type != Type::kBad;
    TokenStream inside = TokenStream::Inside(token);
    const Token& name = inside.Next();
    return name.type == Type::kIdent && IsCustomPropertyName(name.text) &&
           (inside.AtEnd() || inside.Take(','));
  });
}

// A value that is the same for every longhand of a shorthand: a CSS-wide keyword, or unparsed text.
std::optional<Value> ParseWholeValue(PropertyId id, TokenStream value) {
  const Token& first = value.Peek();
  if (first.type == Type::kIdent && value.end() == &first + 1 && IsCssWideKeyword(first.text)) {
    return Value::Keyword(base::ToLower(first.text));
  }
  if (id != PropertyId::kCustom && std::ranges::none_of(value, IsSubstitution)) return std::nullopt;
  if (!IsWellFormed(value)) return std::nullopt;
  return Value{.kind = Value::Kind::kUnparsed, .property = id, .text = std::string(value.source())};
}

// Quirks Mode, "the unitless length quirk".
bool AllowsUnitlessLengths(PropertyId id) {
  const std::string& name = NameOf(id);
  return (id >= PropertyId::kWidth && id <= PropertyId::kPaddingLeft) || name == "margin" ||
         name == "padding" || name == "font-size" || name.ends_with("-spacing") ||
         name == "text-indent" || (name.starts_with("border-") && name.ends_with("width"));
}

std::string WithPixels(TokenStream value) {
  std::string text;
  while (!value.AtEnd()) {
    const Token& token = value.Next();
    base::StrAppend(text, token.source, token.type == Type::kNumber ? "px " : " ");
  }
  return text;
}

// Keeps the declaration that wins for each property. Chromium: the important ones go last.
void RemoveOverridden(std::vector<Declaration>& declarations) {
  if (declarations.size() < 2) return;
  std::ranges::stable_partition(declarations,
                                [](const Declaration& each) { return !each.important; });
  std::bitset<kPropertyIdLimit> seen;
  std::unordered_set<std::string> seen_custom;
  auto kept = declarations.end();
  for (Declaration& each : declarations | std::views::reverse) {
    const bool is_new = each.id == PropertyId::kCustom ? seen_custom.insert(each.name).second
                                                       : !seen[IndexOf(each.id)];
    seen.set(IndexOf(each.id));
    if (is_new && &*--kept != &each) *kept = std::move(each);
  }
  declarations.erase(declarations.begin(), kept);
}

// A value with no word in it, such as "10" or "NaNpx" from a script's slip, is just wrong.
void MarkUnsupportedValue(PropertyId id, TokenStream value) {
  const bool has_word = std::ranges::any_of(value, [](const Token& token) {
    return token.type == Type::kFunction ||
           (token.type == Type::kIdent && !token.text.starts_with("NaN") &&
            !token.text.starts_with("undefined") && !token.text.starts_with("null"));
  });
  if (has_word) MarkUnsupported("CSS value", base::StrCat(NameOf(id), ": ", value.source()));
}

void AppendDeclaration(std::string& text, std::string_view name, std::string_view value,
                       bool important) {
  base::StrAppend(text, text.empty() ? "" : " ", name, ": ", value,
                  important ? " !important;" : ";");
}

// The shorthands that each longhand belongs to, the largest first.
const std::vector<const Shorthand*>& ShorthandsWith(PropertyId id) {
  static const auto* const table = [] {
    auto* made = new std::array<std::vector<const Shorthand*>, kPropertyIdLimit>;
    for (const Shorthand& shorthand : AllShorthands()) {
      if (MembersOf(shorthand).size() == 1) continue;
      for (const auto& member : MembersOf(shorthand))
        (*made)[IndexOf(member.id)].push_back(&shorthand);
    }
    return made;
  }();
  return (*table)[IndexOf(id)];
}

}  // namespace

bool ParseValue(PropertyName property, TokenStream value, bool important, bool in_quirks_mode,
                std::vector<Declaration>& declarations) {
  std::optional<Value> whole = ParseWholeValue(property.id, value);
  if (const Shorthand* shorthand = ShorthandOf(property.id)) {
    const auto members = MembersOf(*shorthand);
    auto values = whole ? std::vector(members.size(), *whole) : ExpandShorthand(*shorthand, value);
    for (size_t i = 0; values && i < members.size(); ++i) {
      declarations.push_back({members[i].id, important, {}, std::move((*values)[i])});
    }
    if (values) return true;
  } else {
    if (!whole && property.id != PropertyId::kCustom) {
      whole = ParseByGrammar(GrammarOf(property.id), value);
    }
    if (whole) {
      const std::string_view name = property.id == PropertyId::kCustom ? property.custom : "";
      declarations.push_back({property.id, important, std::string(name), std::move(*whole)});
      return true;
    }
  }
  return in_quirks_mode && AllowsUnitlessLengths(property.id) &&
         ParseValue(property, Tokens(WithPixels(value)).stream(), important, false, declarations);
}

bool IsSupported(std::string_view name, TokenStream value) {
  const std::optional<PropertyId> id = FindProperty(name);
  std::vector<Declaration> ignored;
  return id && ParseValue({*id, name}, value, false, false, ignored);
}

void DeclarationBlock::Parse() const {
  const std::string text = std::exchange(unparsed_, {});
  const Tokens tokens(text);
  TokenStream rest = tokens.stream();
  while (const std::optional<RawItem> item = ConsumeBlockItem(rest)) {
    const auto* raw = std::get_if<RawDeclaration>(&*item);
    if (!raw) continue;
    const std::optional<PropertyId> id = FindProperty(raw->name);
    if (!id) {
      MarkUnsupported("CSS property", raw->name);
    } else if (!ParseValue({*id, raw->name}, raw->value, raw->important, context_.in_quirks_mode,
                           declarations_)) {
      MarkUnsupportedValue(*id, raw->value);
    }
  }
  RemoveOverridden(declarations_);
}

Declaration* DeclarationBlock::Find(PropertyName property) const {
  if (!unparsed_.empty()) Parse();
  for (Declaration& each : declarations_) {
    if (each.id == property.id && (each.name.empty() || each.name == property.custom)) return &each;
  }
  return nullptr;
}

bool DeclarationBlock::Set(PropertyName property, std::string_view value, bool important) {
  const Tokens tokens(value);
  std::vector<Declaration> parsed;
  if (!ParseValue(property, tokens.stream(), important, context_.in_quirks_mode, parsed)) {
    MarkUnsupportedValue(property.id, tokens.stream());
  }
  bool changed = false;
  for (Declaration& each : parsed) {
    Declaration* old = Find({each.id, each.name});
    if (old && *old == each) continue;
    (old ? *old : declarations_.emplace_back()) = std::move(each);
    changed = true;
  }
  return changed;
}

bool DeclarationBlock::Remove(PropertyName property) {
  if (const Shorthand* shorthand = ShorthandOf(property.id)) {
    bool changed = false;
    for (const auto& member : MembersOf(*shorthand)) changed |= Remove({member.id});
    return changed;
  }
  const Declaration* found = Find(property);
  if (found) declarations_.erase(declarations_.begin() + (found - declarations_.data()));
  return found != nullptr;
}

std::string DeclarationBlock::GetValue(PropertyName property) const {
  if (const Shorthand* shorthand = ShorthandOf(property.id)) return GetShorthandValue(*shorthand);
  const Declaration* found = Find(property);
  if (!found) return {};
  // A longhand's share of a shorthand with var() is not known yet.
  const Value& value = found->value;
  return value.kind == Value::Kind::kUnparsed && value.property != found->id
             ? ""
             : css::Serialize(value);
}

std::string DeclarationBlock::GetShorthandValue(const Shorthand& shorthand) const {
  std::vector<const Declaration*> members;
  for (const auto& member : MembersOf(shorthand)) {
    members.push_back(Find({member.id}));
    if (!members.back() || members.back()->important != members[0]->important) return {};
  }
  const Value& first = members[0]->value;
  std::vector<std::string> texts;
  for (const Declaration* member : members) {
    const bool is_unparsed =
        first.kind == Value::Kind::kUnparsed || member->value.kind == Value::Kind::kUnparsed;
    if (is_unparsed && (member->value != first || first.property != IdOf(shorthand))) return {};
    texts.push_back(css::Serialize(member->value));
  }
  if (first.kind == Value::Kind::kUnparsed) return first.text;
  return SerializeShorthand(shorthand, std::move(texts), false);
}

bool DeclarationBlock::IsImportant(PropertyName property) const {
  if (const Shorthand* shorthand = ShorthandOf(property.id)) {
    return std::ranges::all_of(MembersOf(*shorthand),
                               [this](const auto& member) { return IsImportant({member.id}); });
  }
  const Declaration* found = Find(property);
  return found && found->important;
}

std::string DeclarationBlock::Serialize() const {
  std::string text;
  std::bitset<kPropertyIdLimit> done;
  const auto is_done = [&done](const Shorthand::Member& member) {
    return done[IndexOf(member.id)];
  };
  for (const Declaration& each : declarations()) {
    if (each.id == PropertyId::kCustom) {
      AppendDeclaration(text, SerializeIdentifier(each.name), each.value.text, each.important);
      continue;
    }
    for (const Shorthand* shorthand : ShorthandsWith(each.id)) {
      if (done[IndexOf(each.id)]) break;
      const std::string value = GetShorthandValue(*shorthand);
      if (value.empty() || std::ranges::any_of(MembersOf(*shorthand), is_done)) continue;
      AppendDeclaration(text, shorthand->name, value, each.important);
      for (const auto& member : MembersOf(*shorthand)) done[IndexOf(member.id)] = true;
    }
    if (!done[IndexOf(each.id)]) {
      AppendDeclaration(text, NameOf(each.id), GetValue({each.id}), each.important);
    }
    done[IndexOf(each.id)] = true;
  }
  return text;
}

}  // namespace css
