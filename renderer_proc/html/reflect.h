#pragma once

#include <optional>
#include <string_view>

namespace script {
class Members;
}

namespace html {

// Declares properties that mirror attributes, from a list parted by spaces. An attribute's name is
// the property's in lower case, or follows `=`. A type follows `:`, and its details in brackets:
//
//   title  htmlFor=for          a string
//   role:nullable               a string, or null when absent
//   disabled:bool
//   src:url                     resolved against the document's base
//   start:long(1)               with its default
//   rows:unsigned(2)
//   maxLength:limited(-1)       a long that refuses a negative value
//   relList=rel:tokens          a DOMTokenList
//   method:enum(get|post;get)   the known values, then the default when missing, then, if it
//                               differs, the default when invalid
void Reflect(script::Members& members, std::string_view list);

// HTML's "rules for parsing integers".
std::optional<int> ParseInteger(std::string_view text);

}  // namespace html
