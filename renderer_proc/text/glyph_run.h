#pragma once

#include <cstdint>
#include <vector>

struct _cairo;  // NOLINT(bugprone-reserved-identifier): cairo_t.

namespace text {

class Face;

struct Glyph {
  // Faces live as long as the process.
  const Face* face = nullptr;
  uint32_t id = 0;
  // From the run's origin, which is on the baseline at the left.
  float x = 0;
  float y = 0;
  // Of the run's size. Less than 1 for a small capital.
  float scale = 1;
  bool operator==(const Glyph&) const = default;
};

// Shaped text, ready to draw. A plain value that any thread may hold.
struct GlyphRun {
  std::vector<Glyph> glyphs;
  float size = 0;
  float width = 0;
  // What was asked for. A face that has no such form is thickened or slanted.
  bool bold = false;
  bool italic = false;
  bool operator==(const GlyphRun&) const = default;
};

// Fills the glyphs with the context's source. May be called from any thread.
void Draw(_cairo* context, const GlyphRun& run, double x, double y);
// Adds their outlines to the context's path.
void AppendPath(_cairo* context, const GlyphRun& run, double x, double y);

}  // namespace text
