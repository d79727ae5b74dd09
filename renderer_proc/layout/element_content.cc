#include "renderer_proc/layout/element_content.h"

#include <array>
#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/forms/appearance.h"
#include "renderer_proc/html/canvas_element.h"
#include "renderer_proc/html/image_element.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/image/image.h"
#include "renderer_proc/layout/anonymous_boxes.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/generated_content.h"
#include "renderer_proc/layout/line_metrics.h"

namespace layout {
namespace {

// Chromium's sizes, in pixels.
constexpr int kBrokenImageIcon = 16;
constexpr int kScrollbarAllowance = 15;
constexpr int kSpinButton = 15;
constexpr Edges kDropDownInset = {1, 16, 1, 4};
constexpr Size kCheckboxSize = {13, 13};
constexpr Size kRangeSize = {129, 16};
constexpr Size kColorWellSize = {44, 23};
constexpr Size kAudioSize = {300, 54};
// In ems.
constexpr int kProgressLength = 10;
constexpr int kMeterLength = 5;
constexpr double kLeastOptionHeight = 1.2;

// HTML, "processing model" of tables.
constexpr int kMaxColumnSpan = 1000;
constexpr int kMaxRowSpan = 65534;

struct Natural {
  std::optional<LayoutUnit> width;
  std::optional<LayoutUnit> height;
  double ratio = 0;
};

Natural Sized(Size size) { return {size.width, size.height}; }
Natural Picture(int width, int height) {
  return {width, height, width > 0 && height > 0 ? static_cast<double>(width) / height : 0};
}

Role RoleOfControl(forms::ControlKind kind) {
  static constexpr std::array kRoles = {Role::kNone,    Role::kTextField, Role::kTextArea,
                                        Role::kButton,  Role::kCheckbox,  Role::kRadio,
                                        Role::kRange,   Role::kColorWell, Role::kDropDown,
                                        Role::kListBox, Role::kProgress,  Role::kMeter};
  return kRoles[static_cast<size_t>(kind)];
}

bool HasNativeLook(const Box& box) { return box.style->appearance() != css::Appearance::kNone; }

Natural NaturalOfImage(const html::ImageElement& element, const Box& box) {
  if (const auto& image = element.image()) return Picture(image->width(), image->height());
  const std::string* alt = element.FindAttribute("alt"_atom);
  const auto status = element.status();
  if (status == html::ImageElement::Status::kLoading) return Sized({});
  if (alt && !alt->empty()) {
    return Sized({kBrokenImageIcon + LayoutUnit::Ceil(FontOf(*box.style).Width(*alt)),
                  LineHeightOf(*box.style)});
  }
  const bool has_icon = !alt && status == html::ImageElement::Status::kBroken;
  return Sized(has_icon ? Size{kBrokenImageIcon, kBrokenImageIcon} : Size());
}

Natural NaturalOfSvg(const dom::Element& svg) {
  const auto pixels = [&](dom::Atom name) -> std::optional<LayoutUnit> {
    double value = 0;
    if (!absl::SimpleAtod(absl::StripSuffix(svg.GetAttribute(name), "px"), &value)) return {};
    return Max(0, LayoutUnit::Truncate(value));
  };
  Natural natural{pixels("width"_atom), pixels("height"_atom)};
  const std::vector<absl::string_view> view_box = absl::StrSplit(
      svg.GetAttribute("viewBox"_atom), absl::ByAnyChar(", \t\n"), absl::SkipEmpty());
  double width = natural.width.value_or(0).px();
  double height = natural.height.value_or(0).px();
  if ((width <= 0 || height <= 0) && view_box.size() == 4 &&
      !(absl::SimpleAtod(view_box[2], &width) && absl::SimpleAtod(view_box[3], &height))) {
    return natural;
  }
  if (width > 0 && height > 0 && std::isfinite(width / height)) natural.ratio = width / height;
  return natural;
}

// Chromium: the font's average character, rounded if that makes it wider.
double CharacterWidth(const text::FontMetrics& font) {
  const double average = font.average_width > 0 ? font.average_width : font.zero_width;
  return std::max(average, std::round(average));
}

// Chromium's pickers for dates, times and files, as its content box at 40/3 px.
Natural NaturalOfPicker(const dom::Element& input, const Box& box) {
  struct Picker {
    std::string_view type;
    double width;
    double height;
  };
  static constexpr std::array<Picker, 6> kPickers = {{{"date", 120.33, 17.33},
                                                      {"time", 99, 20},
                                                      {"datetime-local", 206.33, 17.33},
                                                      {"month", 150.33, 17.33},
                                                      {"week", 142.33, 17.33},
                                                      {"file", 253, 21}}};
  const auto* picker =
      std::ranges::find(kPickers, base::ToLower(input.GetAttribute("type"_atom)), &Picker::type);
  if (picker == kPickers.end()) return {};
  const double scale = box.style->font_size() * 3 / 40;
  return Natural{LayoutUnit::Nearest(picker->width * scale),
                 LayoutUnit::Nearest(picker->height * scale)};
}

// Chromium: a number with both limits has room for the longest value that it can take. Else 0.
size_t ColumnsOfNumber(const dom::Element& input) {
  if (!base::EqualsIgnoreCase(input.GetAttribute("type"_atom), "number")) return 0;
  size_t whole = 0;
  size_t fraction = 0;
  for (const dom::Atom name : {"min"_atom, "max"_atom, "step"_atom}) {
    const std::string& text = input.GetAttribute(name);
    if (name == "step"_atom ? text == "any" : text.empty()) return 0;
    const size_t point = std::min(text.find('.'), text.size());
    whole = std::max(whole, point);
    fraction = std::max(fraction, text.size() - point);
  }
  return whole + fraction;
}

Natural NaturalOfTextField(const dom::Element& input, const Box& box) {
  const Natural picker = NaturalOfPicker(input, box);
  if (picker.width) return picker;
  const size_t digits = ColumnsOfNumber(input);
  const auto columns = static_cast<double>(digits > 0 ? digits : forms::ColumnsOf(input));
  const text::FontMetrics& font = FontOf(*box.style).metrics();
  const double width = CharacterWidth(font) * (columns - 1) + font.max_width;
  return {LayoutUnit::Ceil(std::ceil(width)) + (digits > 0 ? kSpinButton : 0)};
}

Natural NaturalOfTextArea(const dom::Element& area, const Box& box) {
  const double width = CharacterWidth(FontOf(*box.style).metrics()) * forms::ColumnsOf(area);
  const bool has_bar = box.style->overflow_y() >= css::Overflow::kScroll &&
                       box.style->scrollbar_width() != css::ScrollbarWidth::kNone;
  return {LayoutUnit::Ceil(std::ceil(width)) + (has_bar ? kScrollbarAllowance : 0),
          LineHeightOf(*box.style) * forms::RowsOf(area)};
}

Natural NaturalOfDropDown(const dom::Element& select, const Box& box) {
  float widest = 0;
  for (const std::string& label : forms::OptionLabelsOf(select)) {
    widest = std::max(widest, FontOf(*box.style).Width(label));
  }
  return {LayoutUnit::Ceil(std::ceil(widest)) +
          (HasNativeLook(box) ? kDropDownInset.horizontal() : 0)};
}

Natural NaturalOf(const dom::Element& element, const Box& box) {
  const LayoutUnit em = LayoutUnit::Truncate(box.style->font_size());
  switch (box.role) {
    case Role::kImage:
      return NaturalOfImage(static_cast<const html::ImageElement&>(element), box);
    case Role::kCanvas: {
      const auto& canvas = static_cast<const html::CanvasElement&>(element);
      return Picture(canvas.width(), canvas.height());
    }
    case Role::kSvg:
      return NaturalOfSvg(element);
    case Role::kEmbedded:
      return element.Is("audio"_atom) ? Sized(kAudioSize) : Natural();
    case Role::kButton:
      return NaturalOfPicker(element, box);
    case Role::kTextField:
      return NaturalOfTextField(element, box);
    case Role::kTextArea:
      return NaturalOfTextArea(element, box);
    case Role::kDropDown:
      return NaturalOfDropDown(element, box);
    case Role::kListBox: {
      const LayoutUnit option =
          Max(FontOf(*box.style).metrics().line_spacing,
              LayoutUnit::Truncate(box.style->font_size() * kLeastOptionHeight));
      return {.height = (option + 1) * forms::RowsOf(element)};
    }
    case Role::kCheckbox:
    case Role::kRadio:
      return Sized(kCheckboxSize);
    case Role::kRange:
      return Sized(kRangeSize);
    case Role::kColorWell:
      return Sized(kColorWellSize);
    case Role::kProgress:
    case Role::kMeter:
      return Sized({em * (box.role == Role::kMeter ? kMeterLength : kProgressLength), em});
    default:
      return {};
  }
}

bool ReadSpans(const dom::Element& element, Box& box) {
  const bool is_cell = element.Is("td"_atom) || element.Is("th"_atom);
  if (!is_cell && box.kind != BoxKind::kTableColumn) return false;
  const auto span = [&](dom::Atom name, int least, int most) {
    const int64_t value = IntegerAttribute(element, name).value_or(1);
    return value < least ? 1 : static_cast<int>(std::min<int64_t>(value, most));
  };
  const std::pair spans(span(is_cell ? "colspan"_atom : "span"_atom, 1, kMaxColumnSpan),
                        span("rowspan"_atom, 0, kMaxRowSpan));
  if (spans ==
      (box.rare ? std::pair(box.rare->column_span, box.rare->row_span) : std::pair(1, 1))) {
    return false;
  }
  std::tie(box.EnsureRare().column_span, box.EnsureRare().row_span) = spans;
  return true;
}

// The block inside a control that holds its text.
css::StylePtr InnerStyle(const Box& control, const css::ComputedStyle& source) {
  css::ComputedStyle style = css::ComputedStyle::InheritFrom(source);
  style.set_display(css::Display::kBlock);
  if (control.role != Role::kTextArea) {
    style.set_white_space_collapse(css::WhiteSpaceCollapse::kPreserve);
    style.set_text_wrap_mode(css::TextWrapMode::kNowrap);
  }
  const text::FontMetrics& font = FontOf(source).metrics();
  const auto set_line_height = [&](LayoutUnit height) {
    style.set_line_height({css::LineHeight::Kind::kPixels, static_cast<float>(height.px())});
  };
  if (control.role == Role::kTextField) {
    set_line_height(
        Max(LineHeightOf(*control.style), FontOf(*control.style).metrics().line_spacing));
    style.set_overflow_x(css::Overflow::kHidden);
    style.set_overflow_y(css::Overflow::kHidden);
    style.set_text_overflow(control.style->text_overflow());
  } else if (control.role == Role::kDropDown) {
    if (HasNativeLook(control)) set_line_height(font.ascent + font.descent);
    const Edges inset = HasNativeLook(control) ? kDropDownInset : Edges();
    const auto length = [](LayoutUnit side) {
      return css::Length::Px(static_cast<float>(side.px()));
    };
    style.set_margin_top(length(inset.top));
    style.set_margin_right(length(inset.right));
    style.set_margin_bottom(length(inset.bottom));
    style.set_margin_left(length(inset.left));
    style.set_overflow_x(css::Overflow::kClip);
  }
  return std::make_shared<const css::ComputedStyle>(style);
}

}  // namespace

Role RoleOf(const dom::Element& element) {
  const dom::Atom name = element.local_name();
  if (element.parent()->is_document()) return Role::kRoot;
  if (!element.is_html()) return element.is_svg() && name == "svg"_atom ? Role::kSvg : Role::kNone;
  if (name == "div"_atom || name == "span"_atom) return Role::kNone;
  if (name == "body"_atom && &element == element.document().body()) return Role::kBody;
  if (script::Cast<html::ImageElement>(&element)) return Role::kImage;
  if (script::Cast<html::CanvasElement>(&element)) return Role::kCanvas;
  if (name == "fieldset"_atom) return Role::kFieldset;
  if (name == "wbr"_atom) return Role::kWordBreak;
  const std::array embedded = {"video"_atom, "audio"_atom, "iframe"_atom, "embed"_atom};
  if (std::ranges::count(embedded, name) > 0) return Role::kEmbedded;
  const Role role = RoleOfControl(forms::KindOf(element));
  // Without its native look it is a plain box, which pages draw with ::before and ::after.
  const bool is_plain = (role == Role::kCheckbox || role == Role::kRadio) &&
                        css::StyleOf(element)->appearance() == css::Appearance::kNone;
  return is_plain ? Role::kNone : role;
}

BoxKind KindOf(const dom::Element& element, Role role, css::Display display) {
  const BoxKind kind = KindFor(display);
  switch (role) {
    case Role::kNone:
    case Role::kRoot:
    case Role::kBody:
      return element.Is("br"_atom) ? BoxKind::kLineBreak : kind;
    case Role::kWordBreak:
      return BoxKind::kLineBreak;
    case Role::kButton:
    case Role::kFieldset:
      return (kind == BoxKind::kFlex || kind == BoxKind::kGrid) && !element.Is("input"_atom)
                 ? kind
                 : BoxKind::kBlock;
    case Role::kTextField:
    case Role::kTextArea:
    case Role::kDropDown:
    case Role::kListBox:
      return BoxKind::kBlock;
    default:
      return BoxKind::kReplaced;
  }
}

bool HasOwnContent(const Box& box) {
  return box.kind == BoxKind::kReplaced || box.kind == BoxKind::kLineBreak ||
         box.role == Role::kTextField || box.role == Role::kTextArea ||
         box.role == Role::kDropDown ||
         (box.role == Role::kButton && dom::IsHtmlElement(box.node, "input"_atom));
}

std::vector<Box*> NewOwnContent(Box& box) {
  if (box.kind != BoxKind::kBlock) return {};
  const dom::Element& element = *box.element();
  forms::ShownText shown = forms::ShownTextOf(element);
  const css::StylePtr& placeholder = css::StyleOf(element, css::Pseudo::kPlaceholder);
  auto* inner =
      new Box(BoxKind::kBlock, nullptr,
              InnerStyle(box, shown.is_placeholder && placeholder ? *placeholder : *box.style));
  inner->parent = &box;
  ApplyStyle(*inner);
  // The last line is there even when it is empty.
  const bool ends_empty = shown.text.empty() || shown.text.ends_with('\n');
  std::vector<Box*> children = {NewGeneratedBox(BoxKind::kText, *inner, std::move(shown.text))};
  if (ends_empty) children.push_back(NewGeneratedBox(BoxKind::kLineBreak, *inner));
  AdoptChildren(*inner, std::move(children));
  return {inner};
}

bool ReadElement(Box& box) {
  const dom::Element& element = *box.element();
  if (box.kind == BoxKind::kLineBreak || (!HasOwnContent(box) && box.role != Role::kListBox))
    return ReadSpans(element, box);
  const Natural natural = NaturalOf(element, box);
  RareData& rare = box.EnsureRare();
  auto kept = std::tie(rare.natural_width, rare.natural_height, rare.natural_ratio);
  const auto read = std::tie(natural.width, natural.height, natural.ratio);
  if (kept == read) return false;
  kept = read;
  return true;
}

std::optional<int64_t> IntegerAttribute(const dom::Element& element, dom::Atom name) {
  const std::string* value = element.FindAttribute(name);
  if (!value) return std::nullopt;
  return html::ParseInteger(*value);
}

}  // namespace layout
