#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "renderer_proc/text/font.h"
#include "renderer_proc/text/font_files.h"

struct hb_font_t;
struct _cairo_font_face;  // NOLINT(bugprone-reserved-identifier): cairo_font_face_t.

namespace text {

// In the face's own units, so the same at every size.
struct ShapedGlyph {
  uint32_t id = 0;
  // The byte of the text at which its cluster starts.
  uint32_t cluster = 0;
  int32_t advance = 0;
  int32_t x_offset = 0;
  int32_t y_offset = 0;
};

// A stretch of text in one script and one direction.
struct Segment {
  // The text around it can change the forms of its letters.
  std::string_view text;
  size_t begin = 0;
  size_t end = 0;
  // An ISO 15924 tag.
  uint32_t script = 0;
  bool rtl = false;
  bool ligatures = true;
  // It can change the forms of punctuation.
  Language language = Language::kOther;
};

// One typeface of a font file, such as DejaVu Sans Bold.
class Face {
 public:
  // `bytes` must last as long as the process.
  Face(std::string_view bytes, int index, FaceStyle style);

  FaceStyle style() const { return style_; }
  bool Has(char32_t character) const;
  FontMetrics MetricsAt(float size) const;
  // Pixels for each of the face's units.
  double ScaleAt(float size) const;

  // These append glyphs from left to right. The first takes a shortcut that is open only to Latin
  // text which the face has whole, and returns false if the text is anything else.
  bool ShapeLatin(const Segment& segment, std::vector<ShapedGlyph>& glyphs) const;
  void Shape(const Segment& segment, std::vector<ShapedGlyph>& glyphs) const;

  // The one member that other threads may call.
  _cairo_font_face* cairo_face() const;

 private:
  static constexpr int kAsciiCount = '~' - ' ' + 1;
  static constexpr int16_t kNotShaped = INT16_MIN;
  static constexpr int16_t kNeedsShaper = INT16_MAX;

  size_t ShapeAscii(std::string_view text, size_t begin, std::vector<ShapedGlyph>& glyphs) const;
  bool HasAsLatin(std::string_view text) const;
  int16_t Kerning(int first, int second) const;
  int Advance(char32_t character) const;

  std::string_view bytes_;
  int index_;
  FaceStyle style_;
  hb_font_t* font_;
  int units_per_em_;

  std::array<ShapedGlyph, kAsciiCount> ascii_{};
  // What the second character of each pair adds to the first's advance, filled in on demand.
  mutable std::vector<int16_t> kerning_;

  mutable std::once_flag made_cairo_face_;
  mutable _cairo_font_face* cairo_face_ = nullptr;
};

}  // namespace text
