#include "renderer_proc/layout/paragraph.h"

#include "absl/strings/ascii.h"
#include "renderer_proc/text/line_breaks.h"
#include "renderer_proc/text/unicode.h"

namespace layout {
namespace {

using Kind = InlineItem::Kind;

// For an atomic inline. It has no direction of its own, and it keeps the text ASCII.
constexpr char kStandIn = '*';

// CSS Text, "the white space processing rules", over the boxes of one paragraph.
class Collector {
 public:
  explicit Collector(Paragraph& paragraph) : text_(paragraph.text), items_(paragraph.items) {}

  void AddChildren(Box& parent) {
    for (Box* child : parent.children) {
      child->first_fragment = kNoFragment;
      if (child->role != Role::kOutsideMarker) AddBox(*child);
    }
  }

  // Where a <wbr> stands.
  const std::vector<uint32_t>& word_breaks() const { return word_breaks_; }

 private:
  uint32_t size() const { return text_.size(); }

  void Add(Kind kind, Box& box) { items_.push_back({kind, 0, size(), size(), 0, &box}); }
  void Add(Kind kind, Box& box, char character) {
    Add(kind, box);
    text_ += character;
    items_.back().end = size();
    skips_spaces_ = character == '\n' || kind == Kind::kBullet;
  }

  void AddBox(Box& box) {
    if (box.kind == BoxKind::kText) return AddText(box);
    if (box.role == Role::kWordBreak) return word_breaks_.push_back(size());
    if (box.kind == BoxKind::kLineBreak) return Add(Kind::kForcedBreak, box, '\n');
    if (box.kind == BoxKind::kBullet) return Add(Kind::kBullet, box, kStandIn);
    if (box.is_out_of_flow) return Add(Kind::kPositioned, box);
    if (box.is_floating) return Add(Kind::kFloat, box);
    if (!box.is_inline_level) return Add(Kind::kBlock, box, '\n');
    if (box.kind != BoxKind::kInline) return Add(Kind::kAtomic, box, kStandIn);
    Add(Kind::kOpen, box);
    AddChildren(box);
    Add(Kind::kClose, box);
  }

  void AddText(Box& box) {
    std::string_view source = box.text();
    std::string transformed;
    if (box.style->text_transform() != css::TextTransform::kNone) {
      source = transformed = TransformText(source, *box.style, text_);
    }
    const bool collapses = CollapsesSpaces(*box.style);
    const bool keeps_breaks =
        box.style->white_space_collapse() != css::WhiteSpaceCollapse::kCollapse;
    if (text_.empty()) text_.reserve(source.size());
    uint32_t begin = size();
    const auto end_run = [&] {
      if (size() > begin) items_.push_back({Kind::kText, 0, begin, size(), 0, &box});
    };
    for (const char byte : source) {
      const bool is_space = byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
      if ((byte == '\n' && keeps_breaks) || (byte == '\t' && !collapses)) {
        end_run();
        Add(byte == '\n' ? Kind::kForcedBreak : Kind::kTab, box, byte);
        begin = size();
      } else if (is_space && collapses) {
        if (!skips_spaces_) text_ += ' ';
        skips_spaces_ = true;
      } else if (byte != '\r') {
        text_ += byte;
        skips_spaces_ = false;
      }
    }
    end_run();
  }

  std::string& text_;
  std::vector<InlineItem>& items_;
  std::vector<uint32_t> word_breaks_;
  // At the start of a line, or after a space that collapses.
  bool skips_spaces_ = true;
};

// Gives each item one direction, splitting text where that changes.
void ResolveDirections(Paragraph& paragraph, bool is_rtl) {
  const std::vector<uint8_t> levels = text::BidiLevels(paragraph.text, is_rtl);
  paragraph.has_bidi = !levels.empty();
  if (levels.empty()) return;
  std::vector<InlineItem> items;
  for (InlineItem item : paragraph.items) {
    const uint32_t end = item.end;
    do {
      const size_t at = item.kind == Kind::kClose && item.begin > 0 ? item.begin - 1 : item.begin;
      item.bidi_level = levels[std::min(at, levels.size() - 1)];
      item.end = item.begin;
      while (item.end < end && levels[item.end] == item.bidi_level) ++item.end;
      items.push_back(item);
      item.begin = item.end;
    } while (item.begin < end);
  }
  paragraph.items = std::move(items);
}

// Whether an inline box keeps its text apart from the text around it.
bool InterruptsShaping(const Box& box) {
  const css::ComputedStyle& style = *box.style;
  const css::Length zero;
  return box.border.horizontal() != 0 || style.padding_left() != zero ||
         style.padding_right() != zero || style.margin_left() != zero ||
         style.margin_right() != zero || style.vertical_align() != css::VerticalAlign();
}

bool ShapesAlike(const InlineItem& a, const InlineItem& b) {
  const css::ComputedStyle& first = *a.box->style;
  const css::ComputedStyle& second = *b.box->style;
  return a.bidi_level == b.bidi_level && &FontOf(first) == &FontOf(second) &&
         first.letter_spacing() == second.letter_spacing() &&
         first.word_spacing() == second.word_spacing();
}

// Text in one font is shaped as a whole, across the edges of inline boxes, so that it kerns.
void Shape(Paragraph& paragraph) {
  paragraph.advances.assign(paragraph.text.size(), {});
  const std::vector<InlineItem>& items = paragraph.items;
  for (size_t i = 0; i < items.size();) {
    const InlineItem& first = items[i++];
    if (first.kind != Kind::kText) continue;
    uint32_t end = first.end;
    for (; i < items.size(); ++i) {
      const InlineItem& next = items[i];
      const bool is_edge = next.kind == Kind::kOpen || next.kind == Kind::kClose;
      if (is_edge ? InterruptsShaping(*next.box)
                  : next.kind != Kind::kText || !ShapesAlike(first, next)) {
        break;
      }
      end = next.end;
    }
    const css::ComputedStyle& style = *first.box->style;
    FontOf(style).Measure(std::string_view(paragraph.text).substr(first.begin, end - first.begin),
                          {style.letter_spacing(), style.word_spacing(), first.bidi_level % 2 == 1},
                          std::span(paragraph.advances).subspan(first.begin, end - first.begin));
  }
}

// Applies `text-wrap-mode`, `word-break` and `break-spaces` inside one run of text.
void AdjustBreaksWithin(Paragraph& paragraph, const InlineItem& item) {
  const css::ComputedStyle& style = *item.box->style;
  const css::WordBreak word_break = style.word_break();
  const bool breaks_spaces = style.white_space_collapse() == css::WhiteSpaceCollapse::kBreakSpaces;
  if (!Wraps(style)) {
    std::fill(paragraph.breaks.begin() + item.begin + 1, paragraph.breaks.begin() + item.end,
              false);
    return;
  }
  if (word_break == css::WordBreak::kNormal && !breaks_spaces) return;
  char32_t last = 0;
  for (size_t next = item.begin; next < item.end;) {
    const size_t at = next;
    const char32_t character = text::NextCharacter(paragraph.text, next);
    const bool is_letter = text::IsLetterOrDigit(character);
    if (last == ' ') {
      if (breaks_spaces) paragraph.breaks[at] = true;
    } else if (word_break == css::WordBreak::kBreakAll) {
      if (last && is_letter) paragraph.breaks[at] = true;
    } else if (word_break == css::WordBreak::kKeepAll) {
      if (is_letter && text::IsLetterOrDigit(last)) paragraph.breaks[at] = false;
    }
    last = character;
  }
}

void FindBreaks(Box& container, const std::vector<uint32_t>& word_breaks) {
  Paragraph& paragraph = *container.paragraph;
  const std::string& text = paragraph.text;
  paragraph.breaks = text::FindLineBreaks(text, container.style->language().starts_with("zh"));
  // Between two items, the box that holds them both decides whether lines wrap.
  const Box* common = &container;
  const InlineItem* previous = nullptr;
  for (const InlineItem& item : paragraph.items) {
    if (item.kind == Kind::kClose && item.box == common) common = common->parent;
    if (item.begin == item.end) continue;
    if (previous) {
      const bool is_space = absl::ascii_isspace(text[item.begin]);
      const bool by_atomic = item.kind == Kind::kAtomic || previous->kind == Kind::kAtomic;
      const bool after_space = text[item.begin - 1] == ' ' && Wraps(*previous->box->style);
      paragraph.breaks[item.begin] = (paragraph.breaks[item.begin] || (by_atomic && !is_space)) &&
                                     (after_space || Wraps(*common->style));
    }
    if (item.kind == Kind::kText) AdjustBreaksWithin(paragraph, item);
    previous = &item;
    common = item.box->parent;
  }
  for (const uint32_t at : word_breaks) {
    if (text[at] != ' ') paragraph.breaks[at] = true;
  }
}

}  // namespace

double Paragraph::WidthOf(uint32_t begin, uint32_t end) const {
  double width = 0;
  for (uint32_t i = begin; i < end; ++i) width += advances[i].width;
  return width;
}

Paragraph& PreparedParagraph(Box& container) {
  if (!container.paragraph) container.paragraph = std::make_unique<Paragraph>();
  Paragraph& paragraph = *container.paragraph;
  if (paragraph.is_prepared) return paragraph;
  paragraph.text.clear();
  paragraph.items.clear();
  Collector collector(paragraph);
  collector.AddChildren(container);
  ResolveDirections(paragraph, container.is_rtl());
  Shape(paragraph);
  FindBreaks(container, collector.word_breaks());
  paragraph.is_prepared = true;
  return paragraph;
}

std::string TransformText(std::string_view source, const css::ComputedStyle& style,
                          std::string_view before) {
  switch (style.text_transform()) {
    case css::TextTransform::kUppercase:
      return text::ToUppercase(source);
    case css::TextTransform::kLowercase:
      return text::ToLowercase(source);
    case css::TextTransform::kCapitalize:
      return text::Capitalize(source, !before.empty() && (absl::ascii_isalnum(before.back()) ||
                                                          !text::IsAscii(before.back())));
    default:
      return std::string(source);
  }
}

bool CollapsesSpaces(const css::ComputedStyle& style) {
  return style.white_space_collapse() == css::WhiteSpaceCollapse::kCollapse ||
         style.white_space_collapse() == css::WhiteSpaceCollapse::kPreserveBreaks;
}

bool Wraps(const css::ComputedStyle& style) {
  return style.text_wrap_mode() == css::TextWrapMode::kWrap;
}

}  // namespace layout
