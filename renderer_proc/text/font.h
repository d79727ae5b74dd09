#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/text/font_files.h"
#include "renderer_proc/text/glyph_run.h"

namespace text {

// In pixels. Chromium: the first three are rounded, so that baselines fall on whole pixels.
struct FontMetrics {
  int ascent = 0;
  int descent = 0;
  // What `line-height: normal` gives.
  int line_spacing = 0;
  float x_height = 0;
  float zero_width = 0;
  float space_width = 0;
  float average_width = 0;
  float max_width = 0;
  // Of the line's top edge, below the baseline.
  float underline_position = 0;
  float underline_thickness = 0;
};

struct ShapeOptions {
  float letter_spacing = 0;
  float word_spacing = 0;
  bool rtl = false;
};

// What layout needs to know of one byte of UTF-8 text. The first byte of a cluster has the whole
// cluster's advance.
struct Advance {
  float width = 0;
  bool starts_cluster = false;
  // 0 for the font's first face, or else a number for Font::FallbackMetrics.
  uint8_t fallback = 0;
};

// A list of faces at one size. Each character is drawn with the first face that has it.
// For the main thread only.
class Font {
 public:
  // The font lives as long as the process. The first call reads the list of installed fonts.
  static const Font& For(const css::FontGroup& description);

  explicit Font(const css::FontGroup& description);

  float size() const { return size_; }
  const FontMetrics& metrics() const { return metrics_; }
  const FontMetrics& FallbackMetrics(uint8_t fallback) const;

  // `advances` has one element for each byte of `text`.
  void Measure(std::string_view text, const ShapeOptions& options,
               std::span<Advance> advances) const;
  float Width(std::string_view text) const { return Shape(text).width; }
  GlyphRun Shape(std::string_view text, const ShapeOptions& options = {}) const;

 private:
  struct Fallback {
    const Face* face;
    FontMetrics metrics;
  };

  // `recent` is the last face from outside the list that the text has needed.
  const Face& FaceFor(char32_t character, const Face*& recent) const;
  uint8_t NumberOf(const Face& face) const;
  // Calls `visit(face, glyph, size, advance)` for each glyph, from left to right. Both are in
  // pixels.
  template <typename Visit>
  void ForEachGlyph(std::string_view text, const ShapeOptions& options, Visit visit) const;

  float size_;
  int weight_;
  bool italic_;
  Language language_;
  bool has_small_caps_;
  std::vector<const Face*> faces_;
  FontMetrics metrics_;
  mutable std::vector<Fallback> fallbacks_;
  mutable absl::flat_hash_map<char32_t, const Face*> system_faces_;
};

}  // namespace text
