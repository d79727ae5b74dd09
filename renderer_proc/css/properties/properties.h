#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/keywords.h"
#include "renderer_proc/css/property_table.h"

namespace css {

// The physical longhands, in the order of their table. After kCustom come the logical longhands
// and then the shorthands, which code knows only by name.
enum class PropertyId : uint16_t {
#define CSS_ID(group, id, ...) id,
#define CSS_GROUP(Group, name, PROPERTIES) PROPERTIES(CSS_ID, name)
  CSS_GROUPS(CSS_GROUP)
#undef CSS_GROUP
#undef CSS_ID
  // Any property whose name starts with two dashes.
  kCustom,
};

constexpr size_t kPhysicalCount = static_cast<size_t>(PropertyId::kCustom);
// No id is as large as this.
constexpr size_t kPropertyIdLimit = 320;

constexpr size_t IndexOf(PropertyId id) { return static_cast<size_t>(id); }
constexpr PropertyId PropertyAt(size_t index) { return static_cast<PropertyId>(index); }

// Ignores case, and knows old names such as `word-wrap` and `-webkit-transform`.
std::optional<PropertyId> FindProperty(std::string_view name);
// For a name in our own tables.
PropertyId PropertyNamed(std::string_view name);
const std::string& NameOf(PropertyId id);
// Every name that FindProperty knows, with its property.
const std::vector<std::pair<std::string, PropertyId>>& AllPropertyNames();

constexpr bool IsInherited(PropertyId id) { return id < PropertyId::kDisplay; }
bool IsLogical(PropertyId id);
// Simplified: text is always horizontal. Any other longhand is returned as it is.
PropertyId ToPhysical(PropertyId id, Direction direction);

// Of a physical or logical longhand.
std::string_view GrammarOf(PropertyId id);

struct Shorthand;
// Null for a longhand.
const Shorthand* ShorthandOf(PropertyId id);
PropertyId IdOf(const Shorthand& shorthand);

}  // namespace css
