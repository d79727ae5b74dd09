#include "renderer_proc/layout/line_builder.h"

#include <ranges>

#include "renderer_proc/text/unicode.h"

namespace layout {
namespace {

using Kind = InlineItem::Kind;

bool HasSideFrame(const Box& box) { return (box.border + box.padding).horizontal() != 0; }

// The first byte, in UTF-8, of the blocks from CJK punctuation to the full-width forms.
bool StartsIdeograph(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value >= 0xE3 && value <= 0xEF;
}

}  // namespace

LayoutUnit TextAlignOffset(const Box& container, LayoutUnit free) {
  const bool is_rtl = container.is_rtl();
  // A line that is too long overflows at its end, however it is aligned.
  if (free <= 0) return is_rtl ? free : 0;
  switch (container.style->text_align()) {
    case css::TextAlign::kLeft:
    case css::TextAlign::kWebkitLeft:
      return 0;
    case css::TextAlign::kRight:
    case css::TextAlign::kWebkitRight:
      return free;
    case css::TextAlign::kCenter:
    case css::TextAlign::kWebkitCenter:
      return free / 2;
    case css::TextAlign::kEnd:
      return is_rtl ? 0 : free;
    default:
      return is_rtl ? free : 0;
  }
}

bool LineBuilder::Build(const Line& line, const Band& band, LayoutUnit top, LayoutUnit indent) {
  CollectPieces(line);
  TrimTrailingSpaces(line);
  PlaceHorizontally(line, band, indent);
  const bool has_content = HasContent();
  groups_.assign(1, {.baseline = top});
  const LayoutUnit height = has_content ? PlaceVertically(top) : 0;
  const size_t first = paragraph_.fragments.size();
  AddFragments(top, height);
  if (has_content) {
    flow_.AddLine(top + height, groups_[0].baseline);
    return true;
  }
  for (Fragment& fragment : std::span(paragraph_.fragments).subspan(first)) {
    if (fragment.kind == Fragment::Kind::kBox) continue;
    fragment.kind = Fragment::Kind::kUnpainted;
    fragment.rect.y = top;
    fragment.rect.height = 0;
  }
  return false;
}

void LineBuilder::CollectPieces(const Line& line) {
  pieces_.clear();
  int parent = kRoot;
  const auto add = [&](const InlineItem& item) -> Piece& {
    Piece& piece = pieces_.emplace_back(Piece{item, parent});
    if (parent != kRoot) piece.offset = pieces_[parent].offset;
    if (item.kind == Kind::kOpen) {
      piece.offset += RelativeOffset(*item.box, flow_.containing_block());
      parent = static_cast<int>(pieces_.size()) - 1;
    }
    return piece;
  };
  const std::vector<InlineItem>& items = paragraph_.items;
  for (Box* box : open_) {
    add({.kind = Kind::kOpen, .bidi_level = items[line.begin.item].bidi_level, .box = box}).starts =
        false;
  }
  for (uint32_t i = line.begin.item; i <= line.end.item && i < items.size(); ++i) {
    if (i == line.end.item && items[i].begin == line.end.offset) break;
    Piece& piece = add(items[i]);
    if (piece.kind == Kind::kText) {
      piece.begin = std::max(piece.begin, line.begin.offset);
      piece.end = std::min(piece.end, line.end.offset);
      piece.width = WidthOfText(piece, line);
    } else if (piece.kind == Kind::kOpen) {
      open_.push_back(piece.box);
    } else if (piece.kind == Kind::kClose) {
      open_.pop_back();
      pieces_[parent].ends = true;
      parent = pieces_[parent].parent;
    }
  }
}

LayoutUnit LineBuilder::WidthOfText(const Piece& piece, const Line& line) const {
  const bool starts_line = piece.begin == line.begin.offset && piece.end > piece.begin;
  return LayoutUnit::Ceil(paragraph_.WidthOf(piece.begin, piece.end) +
                          (starts_line ? UntrimmedAtLineStart(paragraph_, piece, piece.begin) : 0));
}

void LineBuilder::TrimTrailingSpaces(const Line& line) {
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    if (piece->begin == piece->end || piece->kind == Kind::kForcedBreak) continue;
    if (piece->kind == Kind::kText && paragraph_.text[piece->end - 1] == ' ' &&
        CollapsesSpaces(*piece->box->style)) {
      --piece->end;
      piece->width = WidthOfText(*piece, line);
    }
    return;
  }
}

bool LineBuilder::HasContent() const {
  return std::ranges::any_of(
      pieces_, [](const Piece& piece) { return piece.end > piece.begin || piece.width != 0; });
}

// Western text grows at its spaces, and Chinese between all its characters.
void LineBuilder::Justify(LayoutUnit free) {
  const auto count = [&](const Piece& piece, auto matches) {
    int total = 0;
    for (uint32_t i = piece.begin; piece.kind == Kind::kText && i < piece.end; ++i) {
      total += matches(i);
    }
    return total;
  };
  stretches_letters_ = std::ranges::any_of(pieces_, [&](const Piece& piece) {
    return count(piece, [&](uint32_t i) { return StartsIdeograph(paragraph_.text[i]); }) > 0;
  });
  const auto grows = [&](uint32_t i) {
    return stretches_letters_ ? paragraph_.advances[i].starts_cluster : paragraph_.text[i] == ' ';
  };
  int places = stretches_letters_ ? -1 : 0;
  for (const Piece& piece : pieces_) places += count(piece, grows);
  if (places <= 0) return;
  stretch_ = static_cast<float>(free.px() / places);
  int passed = 0;
  for (Piece& piece : pieces_) {
    piece.width -= free * passed / places;
    passed = std::min(places, passed + count(piece, grows));
    piece.width += free * passed / places;
  }
}

void LineBuilder::PlaceHorizontally(const Line& line, const Band& band, LayoutUnit indent) {
  const Box& container = flow_.box();
  LayoutUnit free = band.width() - line.width;
  stretch_ = 0;
  if (container.style->text_align() == css::TextAlign::kJustify && !line.is_last && free > 0) {
    Justify(free);
    if (stretch_ > 0) free = 0;
  }
  LayoutUnit x = band.left + TextAlignOffset(container, free) + (container.is_rtl() ? 0 : indent);
  const auto advance = [&x](Piece& piece) {
    piece.left = piece.x = x;
    piece.right = x += piece.width;
  };
  if (paragraph_.has_bidi) {
    std::vector<uint8_t> levels;
    for (const Piece& piece : pieces_) levels.push_back(piece.bidi_level);
    for (const int32_t index : text::VisualOrder(levels)) advance(pieces_[index]);
  } else {
    for (Piece& piece : pieces_) advance(piece);
  }
  // Simplified: an inline box that reordering splits is one piece around all its parts.
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    if (piece->parent == kRoot) continue;
    Piece& parent = pieces_[piece->parent];
    if (paragraph_.has_bidi) {
      parent.left = Min(parent.left, piece->left);
      parent.right = Max(parent.right, piece->right);
    } else if (piece->kind == Kind::kClose || !parent.ends) {
      parent.right = parent.ends ? piece->right : x;
    }
  }
}

// With `line-height: normal`, each font that draws a character has its say.
Extent LineBuilder::ExtentOfText(const Piece& piece) const {
  const css::ComputedStyle& style = *piece.box->style;
  Extent extent = StrutOf(style);
  if (piece.kind != Kind::kText || style.line_height().kind != css::LineHeight::Kind::kNormal) {
    return extent;
  }
  uint8_t last = 0;
  for (uint32_t i = piece.begin; i < piece.end; ++i) {
    const uint8_t fallback = paragraph_.advances[i].fallback;
    if (fallback == 0 || fallback == last) continue;
    last = fallback;
    const text::FontMetrics& metrics = FontOf(style).FallbackMetrics(fallback);
    extent.Include(WithLeading(metrics, metrics.line_spacing));
  }
  return extent;
}

// Each piece is aligned in its parent once all that it holds has been aligned in it.
void LineBuilder::AlignFromInside() {
  // In quirks mode a box counts only through text of its own, so an image alone fills its line.
  const bool has_struts = !CurrentPass().in_quirks_mode;
  if (has_struts) groups_[0].extent = StrutOf(*flow_.box().style);
  const Piece* forced_break = nullptr;
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    const css::ComputedStyle& style = *piece->box->style;
    if (piece->kind == Kind::kAtomic) {
      piece->extent = AtomicExtent(*piece->box);
    } else if (piece->kind == Kind::kOpen) {
      if (has_struts || HasSideFrame(*piece->box)) piece->extent.Include(StrutOf(style));
    } else if (piece->kind == Kind::kForcedBreak) {
      forced_break = &*piece;
    } else if (piece->end > piece->begin) {
      piece->extent = ExtentOfText(*piece);
    }
    if ((piece->kind == Kind::kAtomic || piece->kind == Kind::kOpen) && !piece->extent.empty()) {
      const css::VerticalAlignKeyword keyword = style.vertical_align().keyword;
      if (keyword >= css::VerticalAlignKeyword::kTop) {
        piece->group = static_cast<int>(groups_.size());
        groups_.push_back({piece->extent, keyword == css::VerticalAlignKeyword::kBottom});
        continue;
      }
      piece->shift = BaselineShift(style, piece->extent, *piece->box->parent->style);
    }
    Extent& outer = piece->parent == kRoot ? groups_[0].extent : pieces_[piece->parent].extent;
    outer.Include(piece->extent, piece->shift);
  }
  if (groups_[0].extent.empty() && forced_break) groups_[0].extent = ExtentOfText(*forced_break);
}

// CSS 2, "line height calculations". Returns the line's height.
LayoutUnit LineBuilder::PlaceVertically(LayoutUnit top) {
  AlignFromInside();
  for (Piece& piece : pieces_) {
    if (piece.parent == kRoot || piece.group != 0) continue;
    piece.group = pieces_[piece.parent].group;
    piece.shift += pieces_[piece.parent].shift;
  }

  Extent& line = groups_[0].extent;
  if (line.empty()) line = {0, 0};
  const Extent by_baselines = line;
  for (const Group& group : std::span(groups_).subspan(1) | std::views::reverse) {
    if (group.extent.height() <= line.height()) continue;
    line = by_baselines;
    (group.is_at_bottom ? line.ascent : line.descent) += group.extent.height() - line.height();
  }
  const LayoutUnit height = line.height();
  for (Group& group : groups_) {
    group.baseline =
        top + (group.is_at_bottom ? height - group.extent.descent : group.extent.ascent);
  }
  return height;
}

void LineBuilder::AddFragments(LayoutUnit top, LayoutUnit height) {
  bool is_after_content = false;
  for (const Piece& piece : pieces_) {
    if (piece.kind == Kind::kPositioned) {
      const Rect in_line = {piece.x, top, 0, 0};
      const Rect as_block = {flow_.content().x, is_after_content ? top + height : top,
                             flow_.content().width, 0};
      piece.box->EnsureRare().static_position =
          Moved(piece.box->style->was_inline_level() ? in_line : as_block, piece.offset);
    } else if (piece.kind != Kind::kClose &&
               (piece.kind != Kind::kText || piece.end > piece.begin)) {
      AddFragment(piece, groups_[piece.group].baseline + piece.shift);
    }
    is_after_content |= piece.end > piece.begin;
  }
}

Rect LineBuilder::InlineBoxRect(const Piece& piece, const Rect& text, Fragment& fragment) const {
  const Box& box = *piece.box;
  fragment.has_left_edge = box.is_rtl() ? piece.ends : piece.starts;
  fragment.has_right_edge = box.is_rtl() ? piece.starts : piece.ends;
  const Edges frame = box.border + box.padding;
  const LayoutUnit left = piece.left + (fragment.has_left_edge ? box.margin.left : 0);
  const LayoutUnit right = piece.right - (fragment.has_right_edge ? box.margin.right : 0);
  return Rect::Between(left, text.y - frame.top, Max(left, right), text.bottom() + frame.bottom);
}

void LineBuilder::AddFragment(const Piece& piece, LayoutUnit baseline) {
  Box& box = *piece.box;
  Fragment& fragment = paragraph_.fragments.emplace_back();
  fragment.box = &box;
  fragment.baseline = baseline + piece.offset.y;
  if (piece.kind == Kind::kAtomic) {
    const Point corner = {piece.x, baseline - AtomicExtent(box).ascent};
    Place(box, corner + Point{box.margin.left, box.margin.top} + piece.offset,
          flow_.containing_block());
  }
  if (box.has_rect()) {
    fragment.kind = Fragment::Kind::kBox;
    fragment.rect = box.rect;
    return;
  }

  const text::FontMetrics& font = FontOf(*box.style).metrics();
  Rect rect = {piece.x, baseline - font.ascent, piece.width, font.ascent + font.descent};
  if (piece.kind == Kind::kOpen) {
    fragment.kind = Fragment::Kind::kInlineBox;
    rect = InlineBoxRect(piece, rect, fragment);
  } else if (piece.kind == Kind::kBullet) {
    fragment.kind = Fragment::Kind::kBullet;
    rect = BulletOf(box).shape;
    if (box.is_rtl()) rect.x = piece.width - rect.right();
    rect = Moved(rect, {piece.x, baseline});
  } else {
    fragment.kind = piece.kind == Kind::kText ? Fragment::Kind::kText : Fragment::Kind::kUnpainted;
    fragment.begin = piece.begin;
    fragment.end = piece.end;
    fragment.is_rtl = piece.bidi_level % 2 == 1;
    fragment.hangs = paragraph_.text[piece.end - 1] == ' ' && !CollapsesSpaces(*box.style) &&
                     HangsSpaces(*box.style);
    fragment.stretch = stretch_;
    fragment.stretches_letters = stretches_letters_;
  }
  fragment.rect = Moved(rect, piece.offset);
}

void LineBuilder::AddBlock(Box& block) {
  Rect around = {flow_.content().x, block.rect.y, flow_.content().width, block.rect.height};
  for (Box* box : open_) {
    const Point offset = RelativeOffset(*box, flow_.containing_block());
    around = Moved(around, offset);
    block.rect = Moved(block.rect, offset);
    paragraph_.fragments.push_back(
        {.kind = Fragment::Kind::kUnpainted, .box = box, .rect = around});
  }
  paragraph_.fragments.push_back({.kind = Fragment::Kind::kBox, .box = &block, .rect = block.rect});
}

}  // namespace layout
