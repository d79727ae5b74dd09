#include "renderer_proc/text/font.h"

#include <hb.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/check.h"
#include "renderer_proc/text/face.h"
#include "renderer_proc/text/font_files.h"
#include "renderer_proc/text/unicode.h"

namespace text {
namespace {

constexpr int kBoldWeight = 600;
constexpr float kMaxSize = 10000;
// Chromium: for a face that has no small capitals, as those of a Debian system have none.
constexpr float kSmallCapsScale = 0.7F;
constexpr size_t kMaxFallbacks = UINT8_MAX;

// Chromium: sizes count to two decimal places.
float UsedSize(const css::FontGroup& description) {
  return std::floor(std::min(description.font_size_value.px, kMaxSize) * 100) / 100;
}

// The initial value names a family, but stands for the browser's choice.
bool HasInitialFamily(const css::FontGroup& description) {
  return description.font_family.begin() == css::InitialStyle().font_family().begin();
}

bool TakesScriptOfNeighbours(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

bool IsWordSeparator(std::string_view text) {
  return text.starts_with(' ') || text.starts_with("\u00A0");
}

struct FaceSegment {
  const Face* face;
  Segment segment;
};

}  // namespace

const Font& Font::For(const css::FontGroup& description) {
  static auto& fonts = *new absl::flat_hash_map<std::string, std::unique_ptr<Font>>;
  std::string key = absl::StrCat(UsedSize(description), " ", description.font_weight, " ",
                                 static_cast<int>(description.font_style),
                                 static_cast<int>(description.font_variant_caps),
                                 description.language, HasInitialFamily(description) ? "*" : "");
  for (const css::FontFamily& family : description.font_family) {
    absl::StrAppend(&key, ",", family.name);
  }
  std::unique_ptr<Font>& font = fonts[key];
  if (!font) font = std::make_unique<Font>(description);
  return *font;
}

Font::Font(const css::FontGroup& description)
    : size_(UsedSize(description)),
      weight_(static_cast<int>(description.font_weight)),
      italic_(description.font_style != css::FontStyle::kNormal),
      language_(LanguageOf(description.language)),
      has_small_caps_(description.font_variant_caps == css::FontVariantCaps::kSmallCaps) {
  const bool is_initial = HasInitialFamily(description);
  for (const css::FontFamily& family : description.font_family) {
    const Face* face = is_initial ? nullptr : FindFace(family.name, {weight_, italic_}, language_);
    if (face) faces_.push_back(face);
  }
  if (faces_.empty()) faces_.push_back(LastResortFace({weight_, italic_}, language_));
  base::Check(faces_[0] != nullptr, "at least one font is installed");
  metrics_ = faces_[0]->MetricsAt(size_);
}

const FontMetrics& Font::FallbackMetrics(uint8_t fallback) const {
  return fallback ? fallbacks_[fallback - 1].metrics : metrics_;
}

const Face& Font::FaceFor(char32_t character, const Face*& recent) const {
  for (const Face* face : faces_) {
    if (face->Has(character)) return *face;
  }
  if (recent && recent->Has(character)) return *recent;
  auto [entry, is_new] = system_faces_.try_emplace(character);
  if (is_new) entry->second = FindFaceWith(character, language_);
  return entry->second ? *(recent = entry->second) : *faces_[0];
}

uint8_t Font::NumberOf(const Face& face) const {
  if (&face == faces_[0]) return 0;
  const size_t index = std::ranges::find(fallbacks_, &face, &Fallback::face) - fallbacks_.begin();
  if (index == kMaxFallbacks) return 0;
  if (index == fallbacks_.size()) fallbacks_.push_back({&face, face.MetricsAt(size_)});
  return index + 1;
}

template <typename Visit>
void Font::ForEachGlyph(std::string_view text, const ShapeOptions& options, Visit visit) const {
  static auto& glyphs = *new std::vector<ShapedGlyph>;
  const std::string_view as_written = text;
  const std::string capitals = has_small_caps_ ? ToUppercase(text) : "";
  // Simplified: text whose capitals take other bytes, as those of "ı" do, stays as it is.
  if (capitals.size() == text.size()) text = capitals;
  const auto is_small = [&](size_t at) {
    size_t next = at;
    return has_small_caps_ && NextCharacter(text, at) != NextCharacter(as_written, next);
  };
  const auto visit_all = [&](const Face& face) {
    const double scale = face.ScaleAt(size_);
    const bool has_spacing = options.letter_spacing != 0 || options.word_spacing != 0;
    for (size_t i = 0; i < glyphs.size(); ++i) {
      const ShapedGlyph& glyph = glyphs[i];
      const float size = is_small(glyph.cluster) ? std::round(size_ * kSmallCapsScale) : size_;
      double advance = glyph.advance * (size == size_ ? scale : face.ScaleAt(size));
      if (has_spacing && (i + 1 == glyphs.size() || glyphs[i + 1].cluster != glyph.cluster)) {
        advance += options.letter_spacing;
        if (IsWordSeparator(text.substr(glyph.cluster))) advance += options.word_spacing;
      }
      visit(face, glyph, size, advance);
    }
    glyphs.clear();
  };
  const bool has_ligatures = options.letter_spacing == 0;
  const Segment whole{text, 0, text.size(), HB_SCRIPT_LATIN, false, has_ligatures, language_};
  if (!options.rtl && !has_small_caps_ && faces_[0]->ShapeLatin(whole, glyphs))
    return visit_all(*faces_[0]);

  // A shaper takes one face and one script at a time.
  std::vector<FaceSegment> segments;
  const Face* recent = nullptr;
  for (size_t next = 0; next < text.size();) {
    const size_t at = next;
    const char32_t character = NextCharacter(text, next);
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    FaceSegment* last = segments.empty() ? nullptr : &segments.back();
    const Face* face = last && ExtendsCluster(character) ? last->face : &FaceFor(character, recent);
    if (last && last->face == face && is_small(at) == is_small(last->segment.begin)) {
      if (TakesScriptOfNeighbours(static_cast<hb_script_t>(last->segment.script))) {
        last->segment.script = script;
      }
      if (TakesScriptOfNeighbours(script) || last->segment.script == script) {
        last->segment.end = next;
        continue;
      }
    }
    segments.push_back({face, {text, at, next, script, options.rtl, has_ligatures, language_}});
  }
  if (options.rtl) std::ranges::reverse(segments);
  for (auto& [face, segment] : segments) {
    const auto script = static_cast<hb_script_t>(segment.script);
    if (TakesScriptOfNeighbours(script)) segment.script = HB_SCRIPT_LATIN;
    segment.rtl |= hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    face->Shape(segment, glyphs);
    visit_all(*face);
  }
}

void Font::Measure(std::string_view text, const ShapeOptions& options,
                   std::span<Advance> advances) const {
  ForEachGlyph(text, options, [&](const Face& face, const ShapedGlyph& glyph, float, double width) {
    Advance& advance = advances[glyph.cluster];
    advance.width += static_cast<float>(width);
    advance.starts_cluster = true;
    advance.fallback = NumberOf(face);
  });

  // The letters of a ligature such as "fi" share its width, as a line or a caret may part them.
  for (size_t i = 1; i < text.size(); ++i) {
    size_t end = i;
    while (end < text.size() && !advances[end].starts_cluster && IsAscii(text[end])) ++end;
    if (end == i || !IsAscii(text[i - 1])) continue;
    advances[i - 1].width /= static_cast<float>(end - i + 1);
    for (; i < end; ++i) advances[i] = advances[i - 1];
  }
}

GlyphRun Font::Shape(std::string_view text, const ShapeOptions& options) const {
  GlyphRun run{.size = size_, .bold = weight_ >= kBoldWeight, .italic = italic_};
  run.glyphs.reserve(text.size());
  double x = 0;
  ForEachGlyph(
      text, options, [&](const Face& face, const ShapedGlyph& glyph, float size, double advance) {
        const double scale = glyph.x_offset != 0 || glyph.y_offset != 0 ? face.ScaleAt(size) : 0;
        run.glyphs.push_back({&face, glyph.id, static_cast<float>(x + glyph.x_offset * scale),
                              static_cast<float>(glyph.y_offset * scale),
                              size == size_ ? 1 : size / size_});
        x += advance;
      });
  run.width = static_cast<float>(x);
  return run;
}

}  // namespace text
