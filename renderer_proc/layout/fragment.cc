#include "renderer_proc/layout/fragment.h"

#include <array>

#include "absl/hash/hash.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {

std::string_view TextOf(const Box& container, const Fragment& fragment) {
  return std::string_view(container.paragraph->text)
      .substr(fragment.begin, fragment.end - fragment.begin);
}

const std::shared_ptr<const text::GlyphRun>& GlyphsOf(const Box& container,
                                                      const Fragment& fragment) {
  if (fragment.glyphs) return fragment.glyphs;
  const css::ComputedStyle& style = *fragment.box->style;
  text::ShapeOptions options{style.letter_spacing(), style.word_spacing(), fragment.is_rtl};
  (fragment.stretches_letters ? options.letter_spacing : options.word_spacing) += fragment.stretch;
  std::string text(TextOf(container, fragment));
  if (fragment.has_ellipsis) text += kEllipsis;
  text::GlyphRun run = FontOf(style).Shape(text, options);
  if (fragment.has_ellipsis && fragment.is_rtl) {
    const auto cut = static_cast<float>(fragment.rect.width.px() - run.width);
    for (text::Glyph& glyph : run.glyphs) glyph.x += cut;
  }
  fragment.glyphs = std::make_shared<const text::GlyphRun>(std::move(run));
  return fragment.glyphs;
}

// Layout asks for each run of text, and Font::For must spell out the whole description.
const text::Font& FontOf(const css::ComputedStyle& style) {
  struct Entry {
    css::FontGroup description;
    const text::Font* font = nullptr;
  };
  constexpr size_t kEntries = 64;
  thread_local std::array<Entry, kEntries> recent;
  const css::FontGroup& description = style.font_group();
  Entry& entry = recent[absl::Hash<const void*>()(&description) % kEntries];
  if (!entry.font || !(entry.description == description)) {
    entry = {description, &text::Font::For(description)};
  }
  return *entry.font;
}

}  // namespace layout
