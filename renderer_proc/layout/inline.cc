#include "renderer_proc/layout/inline.h"

#include <climits>
#include <utility>

#include "renderer_proc/layout/line_builder.h"

namespace layout {
namespace {

using Kind = InlineItem::Kind;

// The margin, border and padding at the start or the end of an inline box.
LayoutUnit EdgeWidth(const InlineItem& item, const Edges& margin, const Edges& padding) {
  const Edges all = margin + item.box->border + padding;
  return (item.kind == Kind::kOpen) != item.box->is_rtl() ? all.left : all.right;
}

LayoutUnit IndentOf(const Box& container, LayoutUnit basis) {
  const bool is_continued = container.is_anonymous() && container.parent->kind == BoxKind::kBlock &&
                            container.parent->children[0] != &container;
  return is_continued ? 0 : Resolve(container.style->text_indent(), basis);
}

// CSS Overflow, `text-overflow`: cuts a line where an ellipsis still fits, and hides the rest.
void AddEllipsis(const Box& container, std::span<Fragment> line, const Band& band) {
  const Paragraph& paragraph = *container.paragraph;
  const double ellipsis = FontOf(*container.style).Width(kEllipsis);
  Fragment* last_shown = nullptr;
  bool is_cut = false;
  for (Fragment& fragment : line) {
    double room =
        (container.is_rtl() ? fragment.rect.right() - band.left : band.right - fragment.rect.x)
            .px() -
        ellipsis;
    const bool is_text = fragment.kind == Fragment::Kind::kText;
    if (is_cut || (last_shown && fragment.box->has_rect() && fragment.rect.width.px() > room)) {
      fragment.is_hidden = is_cut = true;
    } else if (is_text && fragment.rect.width.px() > room) {
      // The first character of a line is always shown.
      uint32_t end = fragment.begin;
      for (uint32_t i = fragment.begin; i < fragment.end; ++i) {
        if (paragraph.advances[i].starts_cluster && (room >= 0 || end == line[0].begin)) end = i;
        room -= paragraph.advances[i].width;
      }
      fragment.end = end;
      is_cut = true;
    }
    if (is_text && !fragment.is_hidden) last_shown = &fragment;
  }
  if (last_shown) last_shown->has_ellipsis = true;
}

class InlineLayout {
 public:
  explicit InlineLayout(BlockFlow& flow)
      : flow_(flow),
        container_(flow.box()),
        paragraph_(PreparedParagraph(container_)),
        builder_(flow, paragraph_) {}

  void Run() {
    paragraph_.fragments.clear();
    for (InlineItem& item : paragraph_.items) SizeItem(item);
    const std::vector<InlineItem>& items = paragraph_.items;
    const css::ComputedStyle& style = *container_.style;
    const int max_lines = style.line_clamp().value_or(INT_MAX);
    std::optional<LayoutUnit> clamped;
    indent_ = IndentOf(container_, flow_.content().width);
    for (int lines = 0; cursor_.item < items.size();) {
      if (items[cursor_.item].kind == Kind::kBlock) {
        AddBlock();
        continue;
      }
      const size_t first = paragraph_.fragments.size();
      const Line line = FindLine();
      cursor_ = line.end;
      if (AddLine(line)) ++lines;
      const bool is_clamped = lines == max_lines && !clamped && cursor_.item < items.size();
      if (is_clamped) clamped = flow_.NextTop();
      if (is_clamped || (HasEllipsis() && line.width > band_.width() + LayoutUnit::Epsilon())) {
        AddEllipsis(container_, std::span(paragraph_.fragments).subspan(first), band_);
      }
    }
    paragraph_.bottom = flow_.NextTop();
    // Lines past `-webkit-line-clamp` are laid out, but overflow.
    if (clamped) flow_.Skip(*clamped - flow_.NextTop());
    LinkFragments();
  }

 private:
  void SizeItem(InlineItem& item) {
    Box& box = *item.box;
    box.first_fragment = kNoFragment;
    item.width = 0;
    if (item.kind == Kind::kOpen) {
      box.margin = MarginOf(*box.style, flow_.content().width);
      box.padding = PaddingOf(*box.style, flow_.content().width);
      container_.outcome.uses_height |= box.is_positioned;
    }
    if (item.kind == Kind::kOpen || item.kind == Kind::kClose) {
      item.width = EdgeWidth(item, box.margin, box.padding);
    } else if (item.kind == Kind::kBullet) {
      item.width = BulletOf(box).advance;
    } else if (item.kind == Kind::kAtomic || item.kind == Kind::kFloat) {
      flow_.LayOutShrinkToFit(box);
      if (item.kind == Kind::kAtomic) item.width = box.rect.width + box.margin.horizontal();
    }
  }

  bool HasEllipsis() const {
    const Box& owner = container_.is_anonymous() && container_.parent->kind == BoxKind::kBlock
                           ? *container_.parent
                           : container_;
    return owner.clips_x() && owner.style->text_overflow() == css::TextOverflow::kEllipsis;
  }

  // A float goes beside the line that reaches it if it fits there, and else below that line.
  LayoutUnit ReachFloat(uint32_t index, LayoutUnit taken) {
    if (index >= next_float_) {
      next_float_ = index + 1;
      Box& box = *paragraph_.items[index].box;
      const LayoutUnit width = box.rect.width + box.margin.horizontal();
      if (waiting_floats_.empty() && (taken <= indent_ || taken + width <= band_.width())) {
        flow_.PlaceFloat(box, top_);
        band_ = flow_.BandAt(top_, LineHeightOf(*container_.style));
      } else {
        waiting_floats_.push_back(&box);
      }
    }
    return band_.width();
  }

  // Moves down past floats until the line's first word fits.
  Line FindLine() {
    for (top_ = flow_.NextTop();; top_ = *band_.widens_at) {
      band_ = flow_.BandAt(top_, LineHeightOf(*container_.style));
      const Line line =
          LineBreaker(paragraph_, cursor_, {band_.width(), indent_})
              .Break([this](uint32_t item, LayoutUnit taken) { return ReachFloat(item, taken); });
      if (line.width <= Max(0, band_.width()) + LayoutUnit::Epsilon() || !band_.widens_at ||
          !Wraps(*container_.style)) {
        return line;
      }
    }
  }

  bool AddLine(const Line& line) {
    const bool has_content = builder_.Build(line, band_, top_, indent_);
    if (has_content) indent_ = 0;
    for (Box* box : waiting_floats_) flow_.PlaceFloat(*box, flow_.NextTop());
    waiting_floats_.clear();
    const Box& last = *paragraph_.items[std::max(line.end.item, 1U) - 1].box;
    if (line.is_last && last.kind == BoxKind::kLineBreak) flow_.Clear(last.style->clear());
    return has_content;
  }

  void AddBlock() {
    const InlineItem& item = paragraph_.items[cursor_.item];
    flow_.PlaceBlock(*item.box);
    builder_.AddBlock(*item.box);
    cursor_ = {cursor_.item + 1, item.end};
    indent_ = 0;
  }

  void LinkFragments() {
    for (size_t i = paragraph_.fragments.size(); i-- > 0;) {
      Fragment& fragment = paragraph_.fragments[i];
      fragment.next = std::exchange(fragment.box->first_fragment, i);
      // A float may have been placed after its line.
      if (fragment.kind == Fragment::Kind::kBox) fragment.rect = fragment.box->rect;
    }
  }

  BlockFlow& flow_;
  Box& container_;
  Paragraph& paragraph_;
  LineBuilder builder_;
  Cursor cursor_;
  // Of the line under way.
  LayoutUnit top_;
  LayoutUnit indent_;
  Band band_;
  // Floats before this item have been reached.
  uint32_t next_float_ = 0;
  std::vector<Box*> waiting_floats_;
};

// The longest line, when lines break wherever they may or only where they must.
LayoutUnit LongestLine(Box& container, LayoutUnit IntrinsicWidths::*which) {
  Paragraph& paragraph = PreparedParagraph(container);
  const Size containing_block = IntrinsicContainingBlock(container);
  const bool is_min = which == &IntrinsicWidths::min;
  const auto contribution = [&](const InlineItem& item) {
    return Sizer(*item.box, containing_block).Contribution().*which;
  };
  for (InlineItem& item : paragraph.items) {
    item.width = 0;
    if (item.kind == Kind::kOpen || item.kind == Kind::kClose) {
      item.width = EdgeWidth(item, MarginOf(*item.box->style, 0), PaddingOf(*item.box->style, 0));
    } else if (item.kind == Kind::kBullet) {
      item.width = BulletOf(*item.box).advance;
    } else if (item.kind == Kind::kAtomic) {
      item.width = contribution(item);
    }
  }

  LineBreaker::Options options{is_min ? 0 : LayoutUnit::Max(), IndentOf(container, 0), is_min};
  LayoutUnit longest;
  for (Cursor cursor; cursor.item < paragraph.items.size(); options.indent = 0) {
    if (const InlineItem& item = paragraph.items[cursor.item]; item.kind == Kind::kBlock) {
      longest = Max(longest, contribution(item));
      cursor = {cursor.item + 1, item.end};
      continue;
    }
    LayoutUnit floats;
    const Line line = LineBreaker(paragraph, cursor, options).Break([&](uint32_t item, LayoutUnit) {
      const LayoutUnit width = contribution(paragraph.items[item]);
      floats = is_min ? Max(floats, width) : floats + Max(width, 0);
      return options.available;
    });
    longest = Max(longest, is_min ? Max(line.width, floats) : line.width + floats);
    cursor = line.end;
  }
  return longest;
}

}  // namespace

void LayOutLines(BlockFlow& flow) { InlineLayout(flow).Run(); }

IntrinsicWidths LineWidths(Box& container) {
  const LayoutUnit min = LongestLine(container, &IntrinsicWidths::min);
  return {min, Max(min, LongestLine(container, &IntrinsicWidths::max))};
}

Rect StartOfEmptyLine(const BlockFlow& flow) {
  const Band band = flow.BandAt(flow.NextTop(), 0);
  return {band.left + TextAlignOffset(flow.box(), band.width()), flow.NextTop(), 0, 0};
}

}  // namespace layout
