#include <algorithm>
#include <ranges>

#include "renderer_proc/css/properties/canonical_forms.h"
#include "renderer_proc/css/properties/shorthand_forms.h"

namespace css {
namespace {

using Members = std::span<const Shorthand::Member>;
using Values = Shorthand::Values;

bool IsLonghand(const Value& part) { return part.kind == Value::Kind::kLonghand; }
bool IsSlash(const Value& part) { return part.Is("/"); }

Value AsLonghand(PropertyId id, Value value) {
  return {.kind = Value::Kind::kLonghand, .property = id, .items = {std::move(value)}};
}

// A side that is left out copies the one opposite.
const Value& SideOf(std::span<const Value> given, size_t side) {
  if (side < given.size()) return given[side];
  return given[side == 3 && given.size() > 1 ? 1 : 0];
}

// What <position> matches comes as two bare parts.
void NamePositions(Parts& parts) {
  bool is_x = true;
  for (Value& part : parts) {
    if (IsLonghand(part) || IsSlash(part) || part.Is(",")) continue;
    part = AsLonghand(is_x ? PropertyId::kBackgroundPositionX : PropertyId::kBackgroundPositionY,
                      std::move(part));
    is_x = !is_x;
  }
}

// Rows written as "a b" 10px "c d" 1fr.
bool ExpandGridRows(Parts& parts, Values& values) {
  Parts sizes;
  Parts areas;
  for (auto part = parts.begin(); part != parts.end() && !IsSlash(*part); ++part) {
    if (part->kind == Value::Kind::kString) {
      areas.push_back(*part);
      sizes.push_back(Value::Keyword("auto"));
    } else {
      sizes.back() = *part;
    }
  }
  if (!NormalizeGridAreas(areas)) return false;
  values[0] = Value::FromParts(sizes);
  values[2] = Value::FromParts(areas);
  return true;
}

}  // namespace

bool ExpandSides(Members /*members*/, Parts& parts, Values& values) {
  for (size_t i = 0; i < values.size(); ++i) values[i] = SideOf(parts, i).items[0];
  return true;
}

bool ExpandNamed(Members members, Parts& parts, Values& values) {
  for (Value& part : parts) {
    if (!IsLonghand(part)) continue;
    const auto member = std::ranges::find(members, part.property, &Shorthand::Member::id);
    values[member - members.begin()] = std::move(part.items[0]);
  }
  return true;
}

bool ExpandLayers(Members members, Parts& parts, Values& values) {
  std::vector<Parts> lists(members.size());
  for (auto layer : std::views::split(parts, Value::Keyword(","))) {
    Parts own(layer.begin(), layer.end());
    Values given(members.size());
    ExpandNamed(members, own, given);
    for (size_t i = 0; i < members.size(); ++i) {
      if (!lists[i].empty()) lists[i].push_back(Value::Keyword(","));
      lists[i].push_back(given[i].value_or(OmittedValue(members[i])));
    }
  }
  for (size_t i = 0; i < members.size(); ++i) values[i] = Value::FromParts(lists[i]);
  return true;
}

// The members are all the widths, then the styles, then the colours.
bool ExpandBorder(Members /*members*/, Parts& parts, Values& values) {
  constexpr std::array kKinds = {PropertyId::kBorderTopWidth, PropertyId::kBorderTopStyle,
                                 PropertyId::kBorderTopColor};
  for (size_t i = 0; i < values.size(); ++i) {
    const auto part = std::ranges::find(parts, kKinds[i * 3 / values.size()], &Value::property);
    if (part != parts.end()) values[i] = part->items[0];
  }
  return true;
}

bool ExpandRadii(Members /*members*/, Parts& parts, Values& values) {
  const auto slash = std::ranges::find_if(parts, IsSlash);
  const std::span<const Value> across(parts.begin(), slash);
  const auto down = slash == parts.end() ? across : std::span<const Value>(slash + 1, parts.end());
  for (size_t i = 0; i < values.size(); ++i) {
    Parts radius = {SideOf(across, i), SideOf(down, i)};
    DropRepeatedHalf(radius);
    values[i] = Value::FromParts(radius);
  }
  return true;
}

bool ExpandFlex(Members members, Parts& parts, Values& values) {
  if (!parts[0].Is("none")) return ExpandNamed(members, parts, values);
  const Value zero = Value::Numeric(0, Unit::kNumber);
  values = {zero, zero, Value::Keyword("auto")};
  return true;
}

bool ExpandListStyle(Members members, Parts& parts, Values& values) {
  if (!std::ranges::all_of(parts, IsLonghand)) values[1] = Value::Keyword("none");
  return ExpandNamed(members, parts, values);
}

bool ExpandWhiteSpace(Members /*members*/, Parts& parts, Values& values) {
  const auto& keyword =
      *std::ranges::find(kWhiteSpaceKeywords, parts[0].text, &WhiteSpaceKeyword::name);
  values = {Value::Keyword(keyword.collapse), Value::Keyword(keyword.wrap)};
  return true;
}

// A line that is left out repeats its partner if that is just a name.
bool ExpandGridLines(Members /*members*/, Parts& parts, Values& values) {
  std::erase_if(parts, IsSlash);
  for (size_t i = 0; i < values.size(); ++i) {
    const std::optional<Value>& partner = values[i == 3 ? 1 : 0];
    if (i < parts.size()) {
      values[i] = parts[i].items[0];
    } else if (partner && partner->kind == Value::Kind::kName) {
      values[i] = partner;
    }
  }
  return true;
}

bool ExpandGrid(Members members, Parts& parts, Values& values) {
  if (parts[0].kind == Value::Kind::kString && !ExpandGridRows(parts, values)) return false;
  if (std::ranges::count(parts, Value::Keyword("auto-flow")) > 0) {
    Parts flow = {Value::Keyword(parts[0].Is("auto-flow") ? "row" : "column")};
    if (std::ranges::count(parts, Value::Keyword("dense")) > 0) {
      flow.push_back(Value::Keyword("dense"));
    }
    DropDefaultFlow(flow);
    parts.push_back(AsLonghand(PropertyId::kGridAutoFlow, Value::FromParts(flow)));
  }
  return ExpandNamed(members, parts, values);
}

bool ExpandPosition(Members members, Parts& parts, Values& values) {
  NamePositions(parts);
  return ExpandLayers(members, parts, values);
}

bool ExpandBackground(Members members, Parts& parts, Values& values) {
  NamePositions(parts);
  // The colour is the last part of its layer, and only the last layer may have one.
  if (parts.back().property == PropertyId::kBackgroundColor) {
    values.back() = std::move(parts.back().items[0]);
    parts.back() = Value::Keyword("/");
  }
  if (std::ranges::count(parts, PropertyId::kBackgroundColor, &Value::property) > 0) return false;
  // One box is both the origin and the clip. A second one follows, and so replaces this copy.
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part->property != PropertyId::kBackgroundOrigin) continue;
    part = parts.insert(part + 1, AsLonghand(PropertyId::kBackgroundClip, part->items[0]));
  }
  return ExpandLayers(members.first(members.size() - 1), parts, values);
}

bool ExpandTransition(Members members, Parts& parts, Values& values) {
  const auto none = std::ranges::find(parts, Value::Keyword("none"));
  if (none != parts.end()) {
    if (std::ranges::count(parts, Value::Keyword(",")) > 0) return false;
    *none = AsLonghand(PropertyId::kTransitionProperty, *none);
  }
  return ExpandLayers(members, parts, values);
}

}  // namespace css
