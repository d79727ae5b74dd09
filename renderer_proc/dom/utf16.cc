#include "renderer_proc/dom/utf16.h"

namespace dom {
namespace {

// How many code units the character that starts with this byte takes; zero within a character.
uint32_t CodeUnitsAt(char byte) {
  const auto value = static_cast<uint8_t>(byte);
  return (value & 0xC0) == 0x80 ? 0 : value >= 0xF0 ? 2 : 1;
}

}  // namespace

uint32_t CountCodeUnits(std::string_view text) {
  uint32_t count = 0;
  for (const char byte : text) count += CodeUnitsAt(byte);
  return count;
}

size_t ToByteOffset(std::string_view text, uint64_t code_units) {
  size_t byte = 0;
  for (uint64_t seen = 0; byte < text.size(); ++byte) {
    const uint32_t units = CodeUnitsAt(text[byte]);
    if (units > 0 && seen >= code_units) break;
    seen += units;
  }
  return byte;
}

}  // namespace dom
