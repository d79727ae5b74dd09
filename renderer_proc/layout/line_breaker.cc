#include "renderer_proc/layout/line_breaker.h"

#include <cmath>

#include "renderer_proc/text/unicode.h"

namespace layout {

using Kind = InlineItem::Kind;

bool HangsSpaces(const css::ComputedStyle& style) {
  return CollapsesSpaces(style) ||
         (Wraps(style) && style.white_space_collapse() == css::WhiteSpaceCollapse::kPreserve);
}

double UntrimmedAtLineStart(const Paragraph& paragraph, const InlineItem& item, uint32_t offset) {
  if (offset == 0 || text::IsAscii(paragraph.text[offset])) return 0;
  size_t end = offset;
  if (!text::MayOpen(text::NextCharacter(paragraph.text, end))) return 0;
  const css::ComputedStyle& style = *item.box->style;
  const float whole =
      FontOf(style).Width(std::string_view(paragraph.text).substr(offset, end - offset));
  return whole + style.letter_spacing() - paragraph.advances[offset].width;
}

bool LineBreaker::BreaksAnywhere(const css::ComputedStyle& style) const {
  return Wraps(style) &&
         (style.overflow_wrap() == css::OverflowWrap::kAnywhere ||
          style.word_break() == css::WordBreak::kBreakWord ||
          (style.overflow_wrap() == css::OverflowWrap::kBreakWord && !options_.is_min_content));
}

// A full-width closing bracket gives up its blank half to fit at the end of a line.
LayoutUnit LineBreaker::TrimmableBefore(Cursor end) const {
  if (end.offset == 0 || text::IsAscii(paragraph_.text[end.offset - 1])) return 0;
  size_t at = text::PreviousCharacter(paragraph_.text, end.offset);
  const float width = paragraph_.advances[at].width;
  const bool is_wide = width >= std::floor(paragraph_.items[end.item].box->style->font_size());
  return is_wide && text::MayClose(text::NextCharacter(paragraph_.text, at))
             ? LayoutUnit::Ceil(width / 2)
             : 0;
}

bool LineBreaker::Offer(Cursor end, LayoutUnit width) {
  if (!Fits(width) && Fits(width - TrimmableBefore(end))) width = options_.available;
  if (Fits(width)) {
    best_ = {begin_, end, width};
    return false;
  }
  if (!best_) best_ = emergency_.value_or(Line{begin_, end, width});
  return true;
}

bool LineBreaker::AddText(uint32_t index, uint32_t begin) {
  const InlineItem& item = paragraph_.items[index];
  const css::ComputedStyle& style = *item.box->style;
  const bool hangs = HangsSpaces(style);
  const bool anywhere = BreaksAnywhere(style);
  double width = begin == begin_.offset ? UntrimmedAtLineStart(paragraph_, item, begin) : 0;
  // Up to the last character that would not hang.
  double solid = -1;
  const auto line_width = [&] { return solid < 0 ? x_ - trailing_ : x_ + LayoutUnit::Ceil(solid); };

  for (uint32_t i = begin; i < item.end; ++i) {
    const bool is_space = paragraph_.text[i] == ' ';
    if (i > begin && paragraph_.breaks[i]) {
      if (Offer({index, i}, line_width())) return true;
    } else if (anywhere && !best_ && !is_space && i > begin_.offset &&
               paragraph_.advances[i].starts_cluster) {
      if (!Fits(line_width())) return Offer({index, i}, line_width());
      emergency_ = {begin_, {index, i}, line_width()};
    }
    width += paragraph_.advances[i].width;
    if (!is_space || !hangs) solid = std::max(width, 0.0);
  }
  const LayoutUnit whole = LayoutUnit::Ceil(width);
  trailing_ = x_ + whole - line_width();
  trailing_is_preserved_ = !CollapsesSpaces(style);
  x_ += whole;
  return false;
}

// CSS Text, `tab-size`: to the next stop that is at least half a space away.
void LineBreaker::AddTab(InlineItem& item) {
  const css::ComputedStyle& style = *item.box->style;
  const double space = FontOf(*item.box->container()->style).metrics().space_width;
  const double interval =
      style.tab_size() * (space + style.letter_spacing() + style.word_spacing());
  double width = interval > 0 ? interval - std::fmod(x_.px(), interval) : 0;
  if (width < space / 2) width += interval;
  item.width = LayoutUnit::Ceil(width);
  x_ += item.width;
  trailing_ = HangsSpaces(style) ? trailing_ + item.width : 0;
  trailing_is_preserved_ = true;
}

Line LineBreaker::EndAt(uint32_t item) {
  const std::vector<InlineItem>& items = paragraph_.items;
  const auto offset =
      static_cast<uint32_t>(item < items.size() ? items[item].begin : paragraph_.text.size());
  LayoutUnit width = x_ - trailing_;
  if (!Fits(width) && (best_ || emergency_)) return best_ ? *best_ : *emergency_;
  // At a forced break, preserved spaces hang only as far as they overflow.
  if (trailing_is_preserved_) width = Clamp(options_.available, width, x_);
  return {begin_, {item, offset}, width, true};
}

Line LineBreaker::Break(FloatHandler on_float) {
  std::vector<InlineItem>& items = paragraph_.items;
  uint32_t offered = begin_.offset;
  for (uint32_t i = begin_.item; i < items.size(); ++i) {
    InlineItem& item = items[i];
    if (item.kind == Kind::kBlock) return EndAt(i);
    if (item.kind == Kind::kForcedBreak) {
      while (++i < items.size() && items[i].kind == Kind::kClose) x_ += items[i].width;
      return EndAt(i);
    }
    // A break falls after the ends of inline boxes, and before their starts.
    const uint32_t begin = std::max(item.begin, begin_.offset);
    if (item.kind != Kind::kClose && begin > offered) {
      offered = begin;
      if (paragraph_.breaks[begin] && Offer({i, begin}, x_ - trailing_)) return *best_;
    }

    if (item.kind == Kind::kText) {
      if (AddText(i, begin)) return *best_;
    } else if (item.kind == Kind::kTab) {
      AddTab(item);
    } else if (item.kind == Kind::kFloat) {
      options_.available = on_float(i, x_ - trailing_);
    } else {
      x_ += item.width;
      if (item.end > item.begin) trailing_ = 0;
    }
  }
  return EndAt(items.size());
}

}  // namespace layout
