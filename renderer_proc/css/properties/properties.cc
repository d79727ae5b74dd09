#include "renderer_proc/css/properties/properties.h"

#include <array>

#include "absl/container/flat_hash_map.h"
#include "base/check.h"
#include "base/strings.h"
#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/shorthands.h"
#include "renderer_proc/css/syntax/block_parser.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/keyword_names.h"

namespace css {
namespace {

using enum PropertyId;

template <typename T>
std::string_view KeywordGrammar() {
  if constexpr (KeywordEnum<T>) {
    static const auto* const grammar = new std::string(JoinParts(KeywordsOf<T>(), " | "));
    return *grammar;
  }
  return {};
}

struct Physical {
  std::string_view enumerator;
  std::string_view grammar;
  std::string_view (*keyword_grammar)();
};

constexpr std::array<Physical, kPhysicalCount> kPhysical = {{
#define CSS_ROW(group, id, accessor, Type, change, grammar, ...) \
  {#id, grammar, KeywordGrammar<Type>},
#define CSS_GROUP(Group, name, PROPERTIES) PROPERTIES(CSS_ROW, name)
    CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_ROW
}};

struct Logical {
  std::string_view name;
  PropertyId left_to_right;
  PropertyId right_to_left = left_to_right;
};

constexpr auto kLogical = std::to_array<Logical>({
    {"inline-size", kWidth},
    {"block-size", kHeight},
    {"min-inline-size", kMinWidth},
    {"min-block-size", kMinHeight},
    {"max-inline-size", kMaxWidth},
    {"max-block-size", kMaxHeight},
    {"inset-block-start", kTop},
    {"inset-block-end", kBottom},
    {"inset-inline-start", kLeft, kRight},
    {"inset-inline-end", kRight, kLeft},
    {"margin-block-start", kMarginTop},
    {"margin-block-end", kMarginBottom},
    {"margin-inline-start", kMarginLeft, kMarginRight},
    {"margin-inline-end", kMarginRight, kMarginLeft},
    {"padding-block-start", kPaddingTop},
    {"padding-block-end", kPaddingBottom},
    {"padding-inline-start", kPaddingLeft, kPaddingRight},
    {"padding-inline-end", kPaddingRight, kPaddingLeft},
    {"border-block-start-width", kBorderTopWidth},
    {"border-block-start-style", kBorderTopStyle},
    {"border-block-start-color", kBorderTopColor},
    {"border-block-end-width", kBorderBottomWidth},
    {"border-block-end-style", kBorderBottomStyle},
    {"border-block-end-color", kBorderBottomColor},
    {"border-inline-start-width", kBorderLeftWidth, kBorderRightWidth},
    {"border-inline-start-style", kBorderLeftStyle, kBorderRightStyle},
    {"border-inline-start-color", kBorderLeftColor, kBorderRightColor},
    {"border-inline-end-width", kBorderRightWidth, kBorderLeftWidth},
    {"border-inline-end-style", kBorderRightStyle, kBorderLeftStyle},
    {"border-inline-end-color", kBorderRightColor, kBorderLeftColor},
    {"border-start-start-radius", kBorderTopLeftRadius, kBorderTopRightRadius},
    {"border-start-end-radius", kBorderTopRightRadius, kBorderTopLeftRadius},
    {"border-end-start-radius", kBorderBottomLeftRadius, kBorderBottomRightRadius},
    {"border-end-end-radius", kBorderBottomRightRadius, kBorderBottomLeftRadius},
});

constexpr size_t kFirstLogical = IndexOf(kCustom) + 1;
constexpr size_t kFirstShorthand = kFirstLogical + kLogical.size();

constexpr auto kOldNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"word-wrap", "overflow-wrap"},
    {"grid-gap", "gap"},
    {"grid-row-gap", "row-gap"},
    {"grid-column-gap", "column-gap"},
});

// These, and the names that start with them, may also have the -webkit- prefix.
constexpr auto kOncePrefixed = std::to_array<std::string_view>(
    {"align-", "animation", "appearance", "backface-visibility", "background-clip",
     "background-size", "border-radius", "box-shadow", "box-sizing", "filter", "flex",
     "justify-content", "order", "transform", "transition", "user-select"});

struct Names {
  Names() {
    for (const Physical& each : kPhysical) Add(EnumeratorToDashes(each.enumerator));
    all.emplace_back("--", kCustom);
    for (const Logical& each : kLogical) Add(std::string(each.name));
    for (const Shorthand& each : AllShorthands()) Add(std::string(each.name));
    base::Check(all.size() <= kPropertyIdLimit, "property ids are below their limit");
    for (size_t i = 0, count = all.size(); i < count; ++i) {
      const auto is_prefix = [&](std::string_view start) {
        return all[i].first.starts_with(start);
      };
      if (std::ranges::any_of(kOncePrefixed, is_prefix))
        Add("-webkit-" + all[i].first, PropertyAt(i));
    }
    for (const auto& [old_name, name] : kOldNames)
      Add(std::string(old_name), ids[base::ToAbsl(name)]);
  }

  void Add(const std::string& name, std::optional<PropertyId> id = {}) {
    all.emplace_back(name, id.value_or(PropertyAt(all.size())));
    ids.insert(all.back());
  }

  // By id, and then the old names.
  std::vector<std::pair<std::string, PropertyId>> all;
  absl::flat_hash_map<std::string, PropertyId> ids;
};

const Names& TheNames() {
  static const auto* const names = new Names;
  return *names;
}

}  // namespace

std::optional<PropertyId> FindProperty(std::string_view name) {
  if (IsCustomPropertyName(name)) return kCustom;
  const auto& ids = TheNames().ids;
  auto found = ids.find(base::ToAbsl(name));
  if (found == ids.end()) found = ids.find(base::ToLower(name));
  return found == ids.end() ? std::nullopt : std::optional(found->second);
}

PropertyId PropertyNamed(std::string_view name) {
  const std::optional<PropertyId> id = FindProperty(name);
  base::Check(id.has_value(), "the CSS tables name only known properties");
  return id.value_or(kCustom);
}

const std::string& NameOf(PropertyId id) { return TheNames().all[IndexOf(id)].first; }

const std::vector<std::pair<std::string, PropertyId>>& AllPropertyNames() { return TheNames().all; }

bool IsLogical(PropertyId id) {
  return IndexOf(id) >= kFirstLogical && IndexOf(id) < kFirstShorthand;
}

PropertyId ToPhysical(PropertyId id, Direction direction) {
  if (!IsLogical(id)) return id;
  const Logical& logical = kLogical[IndexOf(id) - kFirstLogical];
  return direction == Direction::kLtr ? logical.left_to_right : logical.right_to_left;
}

std::string_view GrammarOf(PropertyId id) {
  const Physical& row = kPhysical[IndexOf(ToPhysical(id, Direction::kLtr))];
  return row.grammar.empty() ? row.keyword_grammar() : row.grammar;
}

const Shorthand* ShorthandOf(PropertyId id) {
  return IndexOf(id) < kFirstShorthand ? nullptr : &AllShorthands()[IndexOf(id) - kFirstShorthand];
}

PropertyId IdOf(const Shorthand& shorthand) {
  return PropertyAt(kFirstShorthand + (&shorthand - AllShorthands().data()));
}

}  // namespace css
