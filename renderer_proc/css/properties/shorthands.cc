#include "renderer_proc/css/properties/shorthands.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/strings.h"
#include "renderer_proc/css/properties/shorthand_forms.h"

namespace css {
namespace {

using Member = Shorthand::Member;

constexpr Shorthand Sides(std::string_view name, std::string_view longhands,
                          std::string_view grammar) {
  return {name, longhands, grammar, ExpandSides, SerializeSides};
}

constexpr Shorthand Border(std::string_view name, std::string_view longhands) {
  return {name, longhands, "<'border-top-width'> || <'border-top-style'> || <'border-top-color'>",
          ExpandBorder, SerializeBorder};
}

#define BORDER_OF(sides) \
  "border-" sides "-width=medium border-" sides "-style=none border-" sides "-color=currentcolor"
#define FOUR_SIDES "{top,right,bottom,left}"
#define GRID_TEMPLATE                                         \
  "none | <'grid-template-rows'> / <'grid-template-columns'>" \
  "| [<string> <track-size>?]+ [/ <'grid-template-columns'>]?"

constexpr auto kShorthands = std::to_array<Shorthand>({
    // It has every longhand but `direction`, and takes only the CSS-wide keywords.
    {"all", "", "initial", ExpandNamed, [](Shorthand::Texts&) { return std::string(); }},

    Sides("margin", "margin-" FOUR_SIDES, "<'margin-top'>{1,4}"),
    Sides("margin-block", "margin-block-{start,end}", "<'margin-top'>{1,2}"),
    Sides("margin-inline", "margin-inline-{start,end}", "<'margin-top'>{1,2}"),
    Sides("padding", "padding-" FOUR_SIDES, "<'padding-top'>{1,4}"),
    Sides("padding-block", "padding-block-{start,end}", "<'padding-top'>{1,2}"),
    Sides("padding-inline", "padding-inline-{start,end}", "<'padding-top'>{1,2}"),
    Sides("inset", FOUR_SIDES, "<'top'>{1,4}"),
    Sides("inset-block", "inset-block-{start,end}", "<'top'>{1,2}"),
    Sides("inset-inline", "inset-inline-{start,end}", "<'top'>{1,2}"),
    Sides("overflow", "overflow-{x,y}", "<'overflow-x'>{1,2}"),
    Sides("overscroll-behavior", "overscroll-behavior-{x,y}", "<'overscroll-behavior-x'>{1,2}"),

    Sides("scroll-margin", "scroll-margin-" FOUR_SIDES, "<'scroll-margin-top'>{1,4}"),
    Sides("scroll-padding", "scroll-padding-" FOUR_SIDES, "<'scroll-padding-top'>{1,4}"),

    Border("border", BORDER_OF(FOUR_SIDES)),
    Sides("border-width", "border-" FOUR_SIDES "-width", "<'border-top-width'>{1,4}"),
    Sides("border-style", "border-" FOUR_SIDES "-style", "<'border-top-style'>{1,4}"),
    Sides("border-color", "border-" FOUR_SIDES "-color", "<'border-top-color'>{1,4}"),
    Border("border-top", BORDER_OF("top")),
    Border("border-right", BORDER_OF("right")),
    Border("border-bottom", BORDER_OF("bottom")),
    Border("border-left", BORDER_OF("left")),
    Border("border-block", BORDER_OF("block-{start,end}")),
    Border("border-block-start", BORDER_OF("block-start")),
    Border("border-block-end", BORDER_OF("block-end")),
    Border("border-inline", BORDER_OF("inline-{start,end}")),
    Border("border-inline-start", BORDER_OF("inline-start")),
    Border("border-inline-end", BORDER_OF("inline-end")),
    Sides("border-block-width", "border-block-{start,end}-width", "<'border-top-width'>{1,2}"),
    Sides("border-block-style", "border-block-{start,end}-style", "<'border-top-style'>{1,2}"),
    Sides("border-block-color", "border-block-{start,end}-color", "<'border-top-color'>{1,2}"),
    Sides("border-inline-width", "border-inline-{start,end}-width", "<'border-top-width'>{1,2}"),
    Sides("border-inline-style", "border-inline-{start,end}-style", "<'border-top-style'>{1,2}"),
    Sides("border-inline-color", "border-inline-{start,end}-color", "<'border-top-color'>{1,2}"),
    {"border-radius", "border-{top-left,top-right,bottom-right,bottom-left}-radius",
     "<length-percentage+>{1,4} [/ <length-percentage+>{1,4}]?", ExpandRadii, SerializeRadii},
    {"outline", "outline-{color,style,width}",
     "<'outline-color'> || <'outline-style'> || <'outline-width'>", ExpandNamed, SerializeNamed},

    {"background",
     "background-{image,position-x,position-y,size,repeat,attachment,origin,clip,color}",
     "[<'background-image'> || <position> [/ <'background-size'>]? || <'background-repeat'>"
     "|| <'background-attachment'> || <'background-origin'> || <'background-clip'>"
     "|| <'background-color'>]#",
     ExpandBackground, SerializeBackground},
    {"background-position", "background-position-{x,y}", "<position>#", ExpandPosition,
     SerializePosition},

    {"font", "font-{style,variant-caps,weight}=normal font-size line-height=normal font-family",
     "normal* [<'font-style'> || <'font-variant-caps'> || <'font-weight'>]? <'font-size'>"
     "[/ <'line-height'>]? <'font-family'>",
     ExpandNamed, SerializeFont},
    {"font-variant", "font-variant-caps", "<'font-variant-caps'>", ExpandNamed, SerializeAll},
    // Beside a type, `none` is for list-style-image, which we lack.
    {"list-style", "list-style-{position,type}",
     "<'list-style-position'> || none || <'list-style-type'>", ExpandListStyle, SerializeListStyle},
    {"text-decoration", "text-decoration-{line,thickness,style,color}",
     "<'text-decoration-line'> || <'text-decoration-thickness'> || <'text-decoration-style'>"
     "|| <'text-decoration-color'>",
     ExpandNamed, SerializeTextDecoration},
    {"white-space", "white-space-collapse text-wrap-mode",
     "normal | nowrap | pre | pre-wrap | pre-line | break-spaces", ExpandWhiteSpace,
     SerializeWhiteSpace},
    {"text-wrap", "text-wrap-mode", "<'text-wrap-mode'>", ExpandNamed, SerializeAll},

    {"flex", "flex-{grow,shrink}=1 flex-basis=0%",
     "none | [[<'flex-grow'> <'flex-shrink'>?] || <'flex-basis'>]", ExpandFlex, SerializeAll},
    {"flex-flow", "flex-direction=row flex-wrap=nowrap", "<'flex-direction'> || <'flex-wrap'>",
     ExpandNamed, SerializeNamed},
    Sides("gap", "{row,column}-gap", "<'row-gap'>{1,2}"),
    Sides("place-content", "{align,justify}-content", "<'align-content'> <'justify-content'>?"),
    Sides("place-items", "{align,justify}-items", "<'align-items'> <'justify-items'>?"),
    Sides("place-self", "{align,justify}-self", "<'align-self'> <'justify-self'>?"),

    {"grid",
     "grid-template-{rows,columns,areas}=none grid-auto-flow=row grid-auto-{rows,columns}=auto",
     GRID_TEMPLATE "| <'grid-template-rows'> / [auto-flow && dense?] <'grid-auto-columns'>?"
                   "| [auto-flow && dense?] <'grid-auto-rows'>? / <'grid-template-columns'>",
     ExpandGrid, SerializeGrid},
    {"grid-template", "grid-template-{rows,columns,areas}=none", GRID_TEMPLATE, ExpandGrid,
     SerializeGrid},
    {"grid-area", "grid-{row-start,column-start,row-end,column-end}=auto",
     "<'grid-row-start'> [/ <'grid-row-start'>]{0,3}", ExpandGridLines, SerializeGridLines},
    {"grid-row", "grid-row-{start,end}=auto", "<'grid-row-start'> [/ <'grid-row-end'>]?",
     ExpandGridLines, SerializeGridLines},
    {"grid-column", "grid-column-{start,end}=auto", "<'grid-row-start'> [/ <'grid-row-end'>]?",
     ExpandGridLines, SerializeGridLines},

    {"transition",
     "transition-behavior=normal transition-duration=0s transition-timing-function=ease "
     "transition-delay=0s transition-property=all",
     "[<'transition-behavior'> || <'transition-duration'> || <'transition-timing-function'>"
     "|| <'transition-delay'> || [none | <'transition-property'>]]#",
     ExpandTransition, SerializeTransition},
    {"animation",
     "animation-duration=auto animation-timing-function=ease animation-delay=0s "
     "animation-iteration-count=1 animation-direction=normal animation-fill-mode=none "
     "animation-play-state=running animation-name=none",
     "[<'animation-duration'> || <'animation-timing-function'> || <'animation-delay'>"
     "|| <'animation-iteration-count'> || <'animation-direction'> || <'animation-fill-mode'>"
     "|| <'animation-play-state'> || <'animation-name'>]#",
     ExpandLayers, SerializeAnimation},
});

#undef BORDER_OF
#undef FOUR_SIDES
#undef GRID_TEMPLATE

void AddMembers(std::string_view word, std::vector<Member>& members) {
  const std::vector<std::string_view> halves = base::Split(word, '=');
  const std::string_view omitted = halves.size() > 1 ? halves[1] : "initial";
  const std::string_view name = halves[0];
  const size_t open = name.find('{');
  if (open == std::string_view::npos) return members.push_back({PropertyNamed(name), omitted});
  const size_t close = name.find('}');
  for (const std::string_view each : base::Split(name.substr(open + 1, close - open - 1), ',')) {
    members.push_back(
        {PropertyNamed(base::StrCat(name.substr(0, open), each, name.substr(close + 1))), omitted});
  }
}

std::vector<Member> ListMembers(const Shorthand& shorthand) {
  std::vector<Member> members;
  for (const std::string_view word : base::SplitOnWhitespace(shorthand.longhands)) {
    AddMembers(word, members);
  }
  for (size_t i = 0; shorthand.name == "all" && i < kPhysicalCount; ++i) {
    if (PropertyAt(i) != PropertyId::kDirection) members.push_back({PropertyAt(i), "initial"});
  }
  return members;
}

}  // namespace

std::span<const Shorthand> AllShorthands() { return kShorthands; }

std::span<const Member> MembersOf(const Shorthand& shorthand) {
  static auto* const all = new std::array<std::vector<Member>, kShorthands.size()>;
  std::vector<Member>& members = (*all)[&shorthand - kShorthands.data()];
  if (members.empty()) members = ListMembers(shorthand);
  return members;
}

const Value& OmittedValue(const Member& member) {
  static auto* const all = new std::map<const Member*, Value>;
  const auto [entry, is_new] = all->try_emplace(&member);
  if (is_new) {
    entry->second = ParseByGrammar(GrammarOf(member.id), Tokens(member.omitted).stream())
                        .value_or(Value::Keyword("initial"));
  }
  return entry->second;
}

std::optional<std::vector<Value>> ExpandShorthand(const Shorthand& shorthand, TokenStream tokens) {
  const std::span<const Member> members = MembersOf(shorthand);
  Parts parts;
  Shorthand::Values given(members.size());
  if (!MatchGrammar(shorthand.grammar, tokens, parts) || !shorthand.expand(members, parts, given)) {
    return std::nullopt;
  }
  std::vector<Value> values;
  values.reserve(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    std::optional<Value>& value = given[i];
    values.push_back(value ? std::move(*value) : Value(OmittedValue(members[i])));
  }
  return values;
}

std::string SerializeShorthand(const Shorthand& shorthand, std::vector<std::string> texts,
                               bool is_computed) {
  const std::span<const Member> members = MembersOf(shorthand);
  if (IsCssWideKeyword(texts[0]) && std::ranges::count(texts, texts[0]) == std::ssize(texts)) {
    return texts[0];
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].empty() || (IsCssWideKeyword(texts[i]) && texts[i] != members[i].omitted))
      return {};
    // Only those that leave out a longhand as `initial` can do so.
    if (texts[i] == "initial" && shorthand.expand == ExpandSides) return {};
  }
  Shorthand::Texts all{members, std::move(texts), is_computed};
  return shorthand.serialize(all);
}

}  // namespace css
