#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// Text is kept as UTF-8, but script counts it in UTF-16 code units.
namespace dom {

uint32_t CountCodeUnits(std::string_view text);

// Where the text's first `code_units` end, or its size if it has fewer. A surrogate pair goes with
// its first half.
size_t ToByteOffset(std::string_view text, uint64_t code_units);

}  // namespace dom
