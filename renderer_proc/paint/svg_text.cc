#include "renderer_proc/paint/svg_text.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/paint/svg_shapes.h"
#include "renderer_proc/text/font.h"

namespace paint {
namespace {

constexpr float kLargestFont = 10'000;
// Each size makes a font that is kept, so sizes go in steps.
constexpr float kSizesPerPixel = 4;

// How far the alphabetic baseline is below the one that the text is placed by.
float BaselineShift(css::DominantBaseline baseline, const text::FontMetrics& metrics) {
  constexpr float kHanging = 0.8F;
  switch (baseline) {
    case css::DominantBaseline::kMiddle:
      return metrics.x_height / 2;
    case css::DominantBaseline::kCentral:
      return static_cast<float>(metrics.ascent - metrics.descent) / 2;
    case css::DominantBaseline::kHanging:
      return static_cast<float>(metrics.ascent) * kHanging;
    default:
      return 0;
  }
}

// Sets text in chunks, each of which starts at a position of its own and is anchored as a whole.
// Simplified: of a list of positions only the first counts, and glyphs are not stroked.
class TextSetter {
 public:
  // Fonts are chosen for the size on the screen, so the work is done in those units.
  explicit TextSetter(const SvgState& state) : scale_(state.Scale()), to_box_(state.transform) {
    const bool is_upright = to_box_.b == 0 && to_box_.c == 0 && to_box_.a == to_box_.d;
    to_box_ = is_upright && to_box_.a > 0 ? Matrix::Translation(to_box_.e, to_box_.f)
                                          : to_box_ * Scale(1 / scale_, 1 / scale_);
  }

  void AddElement(const dom::Element& element, const SvgState& state) {
    const auto length = [&](dom::Atom name, float whole) {
      const bool is_in_ems = element.GetAttribute(name).ends_with("em");
      return SvgLength(element, name, whole) * (is_in_ems ? state.font_size : 1) * scale_;
    };
    const auto [width, height] = state.viewport_size;
    if (element.HasAttribute("x"_atom)) {
      FinishChunk();
      pen_.x = length("x"_atom, width);
    }
    if (element.HasAttribute("y"_atom)) pen_.y = length("y"_atom, height);
    pen_ = pen_ + Point{length("dx"_atom, width), length("dy"_atom, height)};

    for (const dom::Node* child = element.first_child(); child; child = child->next_sibling()) {
      if (const dom::Text* text = dom::AsText(child)) AddCharacters(text->data(), state);
      const dom::Element* span = dom::AsElement(child);
      if (!span || (span->local_name() != "tspan"_atom && span->local_name() != "a"_atom)) continue;
      if (SvgState inner = state; inner.Enter(*span)) AddElement(*span, inner);
    }
  }

  std::vector<DrawText> Finish() && {
    FinishChunk();
    return std::move(items_);
  }

 private:
  void AddCharacters(std::string_view characters, const SvgState& state) {
    // Spaces collapse, and wait for a word to follow them.
    std::string words;
    for (const char character : characters) {
      if (absl::ascii_isspace(character)) {
        has_space_ = chunk_ || !words.empty();
        continue;
      }
      if (std::exchange(has_space_, false)) words += ' ';
      words += character;
    }
    const float size = std::round(state.font_size * scale_ * kSizesPerPixel) / kSizesPerPixel;
    if (words.empty() || !(size > 0 && size < kLargestFont)) return;
    if (!chunk_) chunk_ = Chunk{items_.size(), pen_.x, state.text_anchor};

    css::FontGroup description = state.style->font_group();
    description.font_size_value = {size, 0};
    const text::Font& font = text::Font::For(description);
    const auto run = std::make_shared<const text::GlyphRun>(font.Shape(words));
    const Point origin = pen_ + Point{0, BaselineShift(state.baseline, font.metrics())};
    const Rect bounds =
        Map(Scale(1 / scale_, 1 / scale_), Rect{origin.x, origin.y - size, run->width, size});
    if (std::optional<Brush> brush = state.BrushOf(state.fill, bounds)) {
      items_.push_back({run, origin, std::move(*brush), 0, to_box_});
    }
    pen_.x += run->width;
  }

  void FinishChunk() {
    has_space_ = false;
    if (!chunk_) return;
    // None of its width for `start`, half for `middle`, all for `end`.
    const float shift = (pen_.x - chunk_->left) * static_cast<float>(chunk_->anchor) / 2;
    for (size_t i = chunk_->first_item; i < items_.size(); ++i) items_[i].origin.x -= shift;
    chunk_.reset();
  }

  struct Chunk {
    size_t first_item = 0;
    float left = 0;
    css::TextAnchor anchor = css::TextAnchor::kStart;
  };

  float scale_;
  Matrix to_box_;
  Point pen_;
  bool has_space_ = false;
  std::optional<Chunk> chunk_;
  std::vector<DrawText> items_;
};

}  // namespace

std::vector<DrawText> SvgText(const dom::Element& text, const SvgState& state) {
  TextSetter setter(state);
  setter.AddElement(text, state);
  return std::move(setter).Finish();
}

}  // namespace paint
