#pragma once

#include <string>
#include <string_view>

// The installed fonts. This is the only code of the renderer that reads the file system for them.
namespace text {

class Face;

struct FaceStyle {
  int weight = 400;
  bool italic = false;
};

// The face of this family that CSS's font matching picks, or null if the family is not installed.
const Face* FindFace(std::string_view family, FaceStyle style);

// A face that has the character, or null if none does.
const Face* FindFaceWith(char32_t character, FaceStyle style);

// What a page gets when none of its families is installed. Null only if no font is.
const Face* LastResortFace(FaceStyle style);

}  // namespace text
