#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What layout needs of Unicode. All text is UTF-8, and ASCII never reaches ICU.
namespace text {

constexpr bool IsAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool IsAscii(std::string_view text);

// Decodes the character at `offset`, and moves past it.
char32_t NextCharacter(std::string_view text, size_t& offset);

// Where the character before `offset` starts, or 0.
size_t PreviousCharacter(std::string_view text, size_t offset);

// Whether it belongs with the character before it, as an accent or a joiner does.
bool ExtendsCluster(char32_t character);
bool IsLetterOrDigit(char32_t character);
// Whether it is a bracket or a quote of that side.
bool MayOpen(char32_t character);
bool MayClose(char32_t character);

std::string ToUppercase(std::string_view text);
std::string ToLowercase(std::string_view text);
// `in_word` says whether the text continues a word.
std::string Capitalize(std::string_view text, bool in_word);

// The Unicode bidirectional algorithm: the embedding level of each byte, odd for right to left.
// Empty if all the text runs left to right.
std::vector<uint8_t> BidiLevels(std::string_view text, bool rtl_paragraph);
// The order, from left to right, of pieces that have these levels.
std::vector<int32_t> VisualOrder(std::span<const uint8_t> levels);

}  // namespace text
