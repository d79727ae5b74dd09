#include "renderer_proc/text/face.h"

#include <cairo-ft.h>
#include <hb-ot.h>
#include <hb.h>

#include <cmath>

#include "renderer_proc/text/unicode.h"

namespace text {
namespace {

// The few numbers that HarfBuzz has no call for. Tables are big-endian.
int ReadInt16(hb_face_t* face, hb_tag_t table, unsigned offset) {
  hb_blob_t* blob = hb_face_reference_table(face, table);
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(hb_blob_get_data(blob, &size));
  const int value =
      offset + 2 <= size ? static_cast<int16_t>(bytes[offset] << 8 | bytes[offset + 1]) : 0;
  hb_blob_destroy(blob);
  return value;
}
constexpr unsigned kAverageWidthOffset = 2;  // In OS/2.
constexpr unsigned kLeftmostOffset = 36;     // In head.
constexpr unsigned kRightmostOffset = 40;

// Past Latin Extended-B.
constexpr char32_t kEndOfLatin = U'\u0250';

// Full-width punctuation is half blank, on the side away from what it encloses or follows.
enum class Punctuation { kNone, kOpening, kClosing, kMiddle, kNarrowOpening, kNarrowClosing };

Punctuation PunctuationOf(char32_t character, hb_font_t* font) {
  const auto among = [character](std::u32string_view set) {
    return set.find(character) != set.npos;
  };
  if (character < U'\u2018') {
    if (among(U"([{")) return Punctuation::kNarrowOpening;
    return among(U")]}") ? Punctuation::kNarrowClosing : Punctuation::kNone;
  }
  if (among(U"〈《「『【〔〖〘〚〝（［｛｟")) return Punctuation::kOpening;
  if (among(U"〉》」』】〕〗〙〛〞〟）］｝｠")) return Punctuation::kClosing;
  if (among(U"\u3000・")) return Punctuation::kMiddle;
  if (!among(U"、。，．：；‘“’”")) return Punctuation::kNone;

  // Each region sets these in its own way, which the glyph shows.
  hb_codepoint_t glyph = 0;
  hb_font_get_nominal_glyph(font, character, &glyph);
  const int em = static_cast<int>(hb_face_get_upem(hb_font_get_face(font)));
  const bool is_wide = hb_font_get_glyph_h_advance(font, glyph) == em;
  if (among(U"‘“")) return is_wide ? Punctuation::kOpening : Punctuation::kNarrowOpening;
  if (among(U"’”")) return is_wide ? Punctuation::kClosing : Punctuation::kNarrowClosing;
  hb_glyph_extents_t ink{};
  hb_font_get_glyph_extents(font, glyph, &ink);
  return ink.x_bearing + ink.width <= em / 2 ? Punctuation::kClosing : Punctuation::kMiddle;
}

// CSS Text 4, `text-spacing-trim: normal`: where two such blanks meet, one goes.
void TrimAdjacentPunctuation(const Segment& segment, hb_font_t* font,
                             std::vector<hb_feature_t>& features) {
  const auto halve = [&](size_t at) {
    features.push_back(
        {HB_TAG('h', 'a', 'l', 't'), 1, static_cast<unsigned>(at), static_cast<unsigned>(at) + 1});
  };
  // The characters on either side of the segment count too.
  size_t next = PreviousCharacter(segment.text, segment.begin);
  Punctuation previous = Punctuation::kNone;
  for (size_t previous_at = 0; next <= segment.end && next < segment.text.size();) {
    const size_t at = next;
    const Punctuation current = PunctuationOf(NextCharacter(segment.text, next), font);
    if (current == Punctuation::kOpening) {
      if (previous != Punctuation::kNone && previous != Punctuation::kNarrowClosing) halve(at);
    } else if (previous == Punctuation::kClosing) {
      if (current != Punctuation::kNone && current != Punctuation::kNarrowOpening)
        halve(previous_at);
    }
    previous = current;
    previous_at = at;
  }
}

}  // namespace

Face::Face(std::string_view bytes, int index, FaceStyle style)
    : bytes_(bytes), index_(index), style_(style) {
  hb_blob_t* blob =
      hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, index);
  font_ = hb_font_create(face);
  units_per_em_ = static_cast<int>(hb_face_get_upem(face));
  for (int i = 0; i < kAsciiCount; ++i) {
    hb_font_get_nominal_glyph(font_, ' ' + i, &ascii_[i].id);
    ascii_[i].advance = hb_font_get_glyph_h_advance(font_, ascii_[i].id);
  }
}

bool Face::Has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font_, character, &glyph);
}

int Face::Advance(char32_t character) const { return ascii_[character - ' '].advance; }

// Chromium: FreeType keeps a size in 1/64 px, and the scale in 1/65536 of that.
double Face::ScaleAt(float size) const {
  return std::round(std::floor(size * 64.0) * 65536 / units_per_em_) / 65536 / 64;
}

FontMetrics Face::MetricsAt(float size) const {
  const double scale = std::floor(size * 64.0) / 64 / units_per_em_;
  const auto pixels = [scale](int units) { return static_cast<float>(units * scale); };
  const auto rounded = [&](int units) { return static_cast<int>(std::lround(pixels(units))); };
  const auto metric = [this](hb_ot_metrics_tag_t tag) {
    hb_position_t value = 0;
    hb_ot_metrics_get_position(font_, tag, &value);
    return value;
  };
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font_, &extents);
  hb_glyph_extents_t x{};
  hb_font_get_glyph_extents(font_, ascii_['x' - ' '].id, &x);
  const int declared_x_height = metric(HB_OT_METRICS_TAG_X_HEIGHT);
  hb_face_t* face = hb_font_get_face(font_);
  const hb_tag_t head = HB_TAG('h', 'e', 'a', 'd');

  FontMetrics metrics;
  metrics.ascent = rounded(extents.ascender);
  metrics.descent = rounded(-extents.descender);
  metrics.line_spacing = metrics.ascent + metrics.descent + rounded(extents.line_gap);
  // Chromium: where the font does not say, it measures an x that hinting has fitted to the pixels.
  metrics.x_height = declared_x_height ? pixels(declared_x_height) : std::ceil(pixels(x.y_bearing));
  metrics.zero_width = pixels(Advance('0'));
  metrics.space_width = pixels(Advance(' '));
  metrics.average_width = pixels(ReadInt16(face, HB_TAG('O', 'S', '/', '2'), kAverageWidthOffset));
  metrics.max_width = std::round(
      pixels(ReadInt16(face, head, kRightmostOffset) - ReadInt16(face, head, kLeftmostOffset)));
  metrics.underline_position = pixels(-metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET));
  metrics.underline_thickness = pixels(metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE));
  return metrics;
}

void Face::Shape(const Segment& segment, std::vector<ShapedGlyph>& glyphs) const {
  static hb_buffer_t* const buffer = hb_buffer_create();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf8(buffer, segment.text.data(), static_cast<int>(segment.text.size()),
                     segment.begin, static_cast<int>(segment.end - segment.begin));
  hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(segment.script));
  static constexpr std::array kTags = {"en", "zh-cn", "zh-tw", "ja", "ko"};
  hb_buffer_set_language(buffer,
                         hb_language_from_string(kTags[static_cast<size_t>(segment.language)], -1));
  hb_buffer_set_direction(buffer, segment.rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);

  std::vector<hb_feature_t> features;
  if (!segment.ligatures) {
    for (const hb_tag_t tag : {HB_TAG('l', 'i', 'g', 'a'), HB_TAG('c', 'l', 'i', 'g')}) {
      features.push_back({tag, 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    }
  }
  TrimAdjacentPunctuation(segment, font_, features);
  hb_shape(font_, buffer, features.data(), features.size());

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned i = 0; i < count; ++i) {
    glyphs.push_back({infos[i].codepoint, infos[i].cluster, places[i].x_advance, places[i].x_offset,
                      -places[i].y_offset});
  }
}

// Asks HarfBuzz once what happens between two characters. Mostly it is kerning, or nothing.
int16_t Face::Kerning(int first, int second) const {
  const std::array<char, 2> pair = {static_cast<char>(' ' + first),
                                    static_cast<char>(' ' + second)};
  std::vector<ShapedGlyph> shaped;
  Shape({.text = {pair.data(), 2}, .end = 2, .script = HB_SCRIPT_LATIN}, shaped);
  const auto is_plain = [](const ShapedGlyph& glyph, const ShapedGlyph& alone) {
    return glyph.id == alone.id && glyph.id != 0 && glyph.x_offset == 0 && glyph.y_offset == 0;
  };
  if (shaped.size() != 2 || !is_plain(shaped[0], ascii_[first]) ||
      !is_plain(shaped[1], ascii_[second]) || shaped[1].advance != ascii_[second].advance) {
    return kNeedsShaper;
  }
  return static_cast<int16_t>(shaped[0].advance - ascii_[first].advance);
}

// Goes on for as long as the text is printable ASCII without ligatures, and returns where it
// stopped.
size_t Face::ShapeAscii(std::string_view text, size_t begin,
                        std::vector<ShapedGlyph>& glyphs) const {
  if (kerning_.empty()) kerning_.assign(size_t{kAsciiCount} * kAsciiCount, kNotShaped);
  int previous = -1;
  for (size_t i = begin; i < text.size(); ++i) {
    const int current = text[i] - ' ';
    if (current < 0 || current >= kAsciiCount || ascii_[current].id == 0) return i;
    if (previous >= 0) {
      int16_t& kerning = kerning_[previous * kAsciiCount + current];
      if (kerning == kNotShaped) kerning = Kerning(previous, current);
      if (kerning == kNeedsShaper) return i;
      glyphs.back().advance += kerning;
    }
    glyphs.push_back({ascii_[current].id, static_cast<uint32_t>(i), ascii_[current].advance});
    previous = current;
  }
  return text.size();
}

bool Face::HasAsLatin(std::string_view text) const {
  for (size_t next = 0; next < text.size();) {
    const char32_t character = NextCharacter(text, next);
    const bool is_dash_or_quote = character >= U'\u2010' && character <= U'\u2026';
    if ((character >= kEndOfLatin && !is_dash_or_quote) || !Has(character)) return false;
  }
  return true;
}

// HarfBuzz sees only the words that need it, each with the spaces that it may kern against.
bool Face::ShapeLatin(const Segment& segment, std::vector<ShapedGlyph>& glyphs) const {
  const std::string_view text = segment.text;
  const size_t start = glyphs.size();
  for (size_t begin = 0;;) {
    const size_t stop = ShapeAscii(text, begin, glyphs);
    if (stop == text.size()) return true;
    const size_t space_before = text.substr(0, stop).rfind(' ');
    const size_t space_after = text.find(' ', stop);
    Segment word = segment;
    word.begin = space_before == text.npos ? 0 : space_before;
    word.end = space_after == text.npos ? text.size() : space_after + 1;
    if (!HasAsLatin(text.substr(word.begin, word.end - word.begin))) break;
    glyphs.resize(glyphs.size() - (stop - word.begin));
    Shape(word, glyphs);
    if (word.end == text.size()) return true;
    if (glyphs.back().cluster != space_after) break;
    glyphs.pop_back();
    begin = space_after;
  }
  glyphs.resize(start);
  return false;
}

cairo_font_face_t* Face::cairo_face() const {
  std::call_once(made_cairo_face_, [this] {
    // A FreeType library is for one thread at a time, and Cairo locks only each face.
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) == 0 &&
        FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                           static_cast<FT_Long>(bytes_.size()), index_, &face) == 0) {
      cairo_face_ = cairo_ft_font_face_create_for_ft_face(face, 0);
    }
  });
  return cairo_face_;
}

}  // namespace text
