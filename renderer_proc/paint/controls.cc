#include "renderer_proc/paint/controls.h"

#include <cmath>

#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/forms/appearance.h"
#include "renderer_proc/layout/layout_tree.h"

namespace paint {
namespace {

using dom::State;
using layout::Role;

// One part's colour in each state of its control.
struct Palette {
  Color normal;
  Color hovered;
  Color pressed;
  Color disabled;
};

constexpr Color Gray(uint8_t level, float alpha = 1) { return {level, level, level, alpha}; }

// Chromium's colours, for each `color-scheme`.
struct Theme {
  Palette border;
  Palette button;
  Palette accent;
  Color field;
  Color track;
};
constexpr Theme kLight = {
    {Gray(0x76), Gray(0x4f), Gray(0x8d), Gray(0x76, 0.3F)},
    {Gray(0xef), Gray(0xe5), Gray(0xf5), Gray(0xee)},
    {{0x00, 0x75, 0xff, 1}, {0x00, 0x5c, 0xc8, 1}, {0x37, 0x93, 0xff, 1}, Gray(0x76, 0.3F)},
    css::kWhite,
    Gray(0xef)};
constexpr Theme kDark = {
    {Gray(0x85), Gray(0xac), Gray(0x6e), Gray(0x62)},
    {Gray(0x6b), Gray(0x7b), Gray(0x61), Gray(0x36)},
    {{0x99, 0xc8, 0xff, 1}, {0xd1, 0xe6, 0xff, 1}, {0x61, 0xa9, 0xff, 1}, Gray(0x75)},
    Gray(0x3b),
    Gray(0x3b)};
constexpr Color kDisabledField = Gray(0xef, 0.3F);
constexpr Color kTrackBorder = Gray(0x76, 0.5F);
constexpr Color kMeterValue = {0x10, 0x7c, 0x10, 1};
constexpr Color kSelection = {0x33, 0x90, 0xff, 0.4F};

constexpr float kCornerRadius = 2;
constexpr float kTrackHeight = 8;
constexpr float kThumbSize = 16;

class ControlPainter {
 public:
  ControlPainter(const layout::Box& box, const Rect& rect, DisplayList& list)
      : element_(*box.element()),
        style_(*box.style),
        theme_(style_.color_scheme().is_dark() ? kDark : kLight),
        rect_(rect),
        list_(list) {}

  void PaintButton() {
    PaintFrame(Rounded(rect_, kCornerRadius), Pick(theme_.button), Pick(theme_.border));
  }

  void PaintField(bool has_grip) {
    const bool is_disabled = element_.HasState(State::kDisabled);
    PaintFrame(Rounded(rect_, kCornerRadius), is_disabled ? kDisabledField : theme_.field,
               Pick(theme_.border));
    if (!has_grip) return;
    const Point corner = {rect_.right() - 3, rect_.bottom() - 3};
    for (const float size : {3.0F, 7.0F}) {
      const Path line = Path::Polyline({corner - Point{size, 0}, corner - Point{0, size}});
      list_.Add(DrawPath{line, theme_.border.normal, Stroke()});
    }
  }

  void PaintCheckbox() {
    const Rect square = CenteredSquare();
    const RoundedRect shape = Rounded(square, kCornerRadius);
    const bool is_mixed = element_.HasState(State::kIndeterminate);
    if (!is_mixed && !element_.HasState(State::kChecked)) {
      return PaintFrame(shape, theme_.field, Pick(theme_.border));
    }
    list_.Fill(shape, Accent());
    Path mark;
    mark.Add(is_mixed ? Path::Polyline({{0.2F, 0.5F}, {0.8F, 0.5F}})
                      : Path::Polyline({{0.2F, 0.5F}, {0.4F, 0.7F}, {0.8F, 0.2F}}),
             UnitSquareTo(square));
    list_.Add(DrawPath{std::move(mark), theme_.field, Stroke{.width = square.height * 0.16F}});
  }

  void PaintRadio() {
    const Rect square = CenteredSquare();
    const RoundedRect circle = Rounded(square, square.width);
    const bool is_checked = element_.HasState(State::kChecked);
    PaintFrame(circle, theme_.field, is_checked ? Accent() : Pick(theme_.border));
    if (is_checked) list_.Fill(circle.Outset(-square.width / 5), Accent());
  }

  void PaintRange() {
    const float left = rect_.x + std::round(Fraction() * (rect_.width - kThumbSize));
    const Rect track = Track(kTrackHeight).Inset({.right = 1, .left = 1});
    PaintBar(track, track.x, left + kThumbSize / 2, Accent());
    const Rect thumb = {left, std::round(rect_.center().y - kThumbSize / 2), kThumbSize,
                        kThumbSize};
    list_.Fill(Rounded(thumb.Outset(-0.5), kThumbSize), Accent());
  }

  void PaintProgress(bool is_meter) {
    const Rect track = Track(std::round(rect_.height / 2));
    // Simplified: an indeterminate bar stands still.
    const bool is_known = forms::FractionOf(element_).has_value();
    const float from = track.x + (is_known ? 0 : track.width * 0.4F);
    const float to = from + track.width * (is_known ? Fraction() : 0.2F);
    PaintBar(track, from, std::round(to), is_meter ? kMeterValue : Accent());
  }

  void PaintColorWell() {
    constexpr Sides kAroundSwatch = {6, 5, 6, 5};
    PaintButton();
    const std::optional<Color> color = css::ParseColor(forms::ShownTextOf(element_).text);
    PaintFrame({rect_.Inset(kAroundSwatch)}, color.value_or(css::kBlack), theme_.border.normal);
  }

 private:
  Color Pick(const Palette& palette) const {
    if (element_.HasState(State::kDisabled)) return palette.disabled;
    if (element_.HasState(State::kActive)) return palette.pressed;
    return element_.HasState(State::kHover) ? palette.hovered : palette.normal;
  }

  Color Accent() const {
    const bool is_authors = style_.accent_color() && !element_.HasState(State::kDisabled);
    return is_authors ? style_.Resolve(*style_.accent_color()) : Pick(theme_.accent);
  }

  float Fraction() const { return static_cast<float>(forms::FractionOf(element_).value_or(0)); }

  Rect CenteredSquare() const {
    const float side = std::min(rect_.width, rect_.height);
    return Rect{-side / 2, -side / 2, side, side}.Moved(rect_.center()).Snapped();
  }

  Rect Track(float height) const {
    return Rect{rect_.x, rect_.center().y - height / 2, rect_.width, height}.Snapped();
  }

  void PaintFrame(const RoundedRect& shape, Color fill, Color border) {
    list_.Fill(shape.Outset(-0.5), fill);
    list_.FillRing(shape, shape.Outset(-1), border);
  }

  void PaintBar(const Rect& track, float from, float to, Color color) {
    const RoundedRect shape = Rounded(track, track.height);
    list_.Fill(shape, theme_.track);
    const Rect value = Rect::FromEdges(from, track.y, to, track.bottom());
    list_.Add(DrawPath{.path = Path(RoundedRect{value}), .brush = color, .clip = Path(shape)});
    list_.FillRing(shape, shape.Outset(-1), kTrackBorder);
  }

  const dom::Element& element_;
  const css::ComputedStyle& style_;
  const Theme& theme_;
  Rect rect_;
  DisplayList& list_;
};

void PaintArrow(const layout::Box& box, Point origin, DisplayList& list) {
  const Rect inside = Snap(box.padding_box(), origin);
  constexpr float kFromRightEdge = 8;
  const Point center = {inside.right() - kFromRightEdge, std::round(inside.center().y)};
  const Path arrow =
      Path::Polyline({center + Point{-4, -2}, center + Point{0, 2}, center + Point{4, -2}});
  list.Add(DrawPath{arrow, box.style->color(), Stroke{.width = 2}});
}

// Simplified: a selection over several lines covers those lines from side to side.
void PaintSelection(const layout::Box& field, Point origin, DisplayList& list) {
  const forms::ShownText shown = forms::ShownTextOf(*field.element());
  if (shown.selection_start == shown.selection_end) return;
  const std::optional<layout::Rect> start = layout::CaretRect(field, shown.selection_start);
  const std::optional<layout::Rect> end = layout::CaretRect(field, shown.selection_end);
  if (!start || !end) return;
  const Rect inside = Snap(field.content_box(), origin);
  Rect selected = Snap(start->Enclose(*end), origin);
  if (start->y != end->y) selected = {inside.x, selected.y, inside.width, selected.height};
  list.Fill(selected.Intersect(inside), kSelection);
}

}  // namespace

bool PaintNativeControl(const layout::Box& box, const Rect& rect, DisplayList& list) {
  if (box.role == Role::kNone || box.style->appearance() == css::Appearance::kNone) return false;
  ControlPainter painter(box, rect, list);
  const bool is_plain = !box.style->has_author_decoration();
  switch (box.role) {
    case Role::kButton:
      if (is_plain) painter.PaintButton();
      return is_plain;
    case Role::kTextField:
    case Role::kTextArea:
    case Role::kDropDown:
    case Role::kListBox:
      if (is_plain) painter.PaintField(/*has_grip=*/box.role == Role::kTextArea);
      return is_plain;
    case Role::kCheckbox:
      painter.PaintCheckbox();
      return true;
    case Role::kRadio:
      painter.PaintRadio();
      return true;
    case Role::kRange:
      painter.PaintRange();
      return true;
    case Role::kProgress:
    case Role::kMeter:
      painter.PaintProgress(box.role == Role::kMeter);
      return true;
    case Role::kColorWell:
      painter.PaintColorWell();
      return true;
    default:
      return false;
  }
}

void PaintControlContent(const layout::Box& box, Point origin, DisplayList& list) {
  if (box.role == Role::kDropDown && box.style->appearance() != css::Appearance::kNone) {
    PaintArrow(box, origin, list);
  }
  const bool is_field = box.role == Role::kTextField || box.role == Role::kTextArea;
  if (is_field && box.element()->HasState(State::kFocus)) PaintSelection(box, origin, list);
}

void PaintCaret(const layout::Box& field, Point origin, DisplayList& list) {
  const dom::Element& element = *field.element();
  if (!element.HasState(State::kFocus) || element.HasAttribute("readonly"_atom)) return;
  const forms::ShownText shown = forms::ShownTextOf(element);
  const std::optional<layout::Rect> caret = layout::CaretRect(field, shown.caret);
  if (!caret || shown.selection_start != shown.selection_end) return;
  Rect bar = Snap(*caret, origin);
  bar.width = 1;
  const css::ComputedStyle& style = *field.style;
  list.Fill(bar.Intersect(Snap(field.padding_box(), origin)),
            style.Resolve(style.caret_color().value_or(css::kCurrentColor)));
}

}  // namespace paint
