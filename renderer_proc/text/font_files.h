#pragma once

#include <string>
#include <string_view>
#include <vector>

// The installed fonts. This is the only code of the renderer that reads the file system for them.
namespace text {

class Face;

// Call it before entering the sandbox, where no folder can be searched. No font is opened yet.
std::vector<std::string> ListFontFiles();

// The languages for which Chromium picks other fonts. Each writes some ideographs in its own way.
enum class Language { kOther, kSimplifiedChinese, kTraditionalChinese, kJapanese, kKorean };
// From a tag such as "zh-CN".
Language LanguageOf(std::string_view tag);

struct FaceStyle {
  int weight = 400;
  bool italic = false;
};

// The face of this family that CSS's font matching picks, or null if the family is not installed.
const Face* FindFace(std::string_view family, FaceStyle style, Language language);

// A face that has the character, or null if none does. Chromium: it is never a bold or italic one.
const Face* FindFaceWith(char32_t character, Language language);

// What a page gets when none of its families is installed. Null only if no font is.
const Face* LastResortFace(FaceStyle style, Language language);

}  // namespace text
