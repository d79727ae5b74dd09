#include "renderer_proc/forms/appearance.h"

#include "renderer_proc/dom/utf16.h"
#include "renderer_proc/forms/gauges.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/select.h"
#include "renderer_proc/html/reflect.h"

namespace forms {
namespace {

constexpr int kDefaultColumns = 20;
constexpr int kDefaultRows = 2;
constexpr std::string_view kPasswordDot = "•";

ControlKind KindOfInput(InputType type) {
  if (IsTypedIn(type)) return ControlKind::kTextField;
  switch (type) {
    case InputType::kRange:
      return ControlKind::kRange;
    case InputType::kColor:
      return ControlKind::kColorWell;
    case InputType::kCheckbox:
      return ControlKind::kCheckbox;
    case InputType::kRadio:
      return ControlKind::kRadio;
    case InputType::kHidden:
      return ControlKind::kNone;
    default:
      return ControlKind::kButton;
  }
}

// What an <input> without a caret shows while it has no value.
const char* DefaultLabelOf(InputType type) {
  switch (type) {
    case InputType::kDate:
      return "mm/dd/yyyy";
    case InputType::kMonth:
      return "--------- ----";
    case InputType::kWeek:
      return "Week --, ----";
    case InputType::kTime:
      return "--:-- --";
    case InputType::kDateTimeLocal:
      return "mm/dd/yyyy, --:-- --";
    case InputType::kFile:
      return "Choose File";
    case InputType::kSubmit:
    case InputType::kImage:
      return "Submit";
    case InputType::kReset:
      return "Reset";
    default:
      return "";
  }
}

ShownText ShownTextOfField(const TextControl& field) {
  const std::string_view text = field.text();
  if (field.HasState(dom::State::kPlaceholderShown)) {
    return {.text = field.GetAttribute("placeholder"_atom), .is_placeholder = true};
  }
  const Selection& selection = field.selection();
  if (!AsInput(&field, InputType::kPassword)) {
    return {std::string(text), false, selection.start(), selection.end(), selection.focus};
  }
  const auto masked = [&](size_t offset) {
    return dom::CountCodeUnits(text.substr(0, offset)) * kPasswordDot.size();
  };
  std::string dots;
  for (const size_t size = masked(text.size()); dots.size() < size;) dots += kPasswordDot;
  return {dots, false, masked(selection.start()), masked(selection.end()), masked(selection.focus)};
}

int PositiveOr(const dom::Element& element, dom::Atom attribute, int fallback) {
  const int number = html::ParseInteger(element.GetAttribute(attribute)).value_or(0);
  return number > 0 ? number : fallback;
}

}  // namespace

ControlKind KindOf(const dom::Element& element) {
  if (element.Is("input"_atom)) {
    return KindOfInput(static_cast<const InputElement&>(element).input_type());
  }
  if (element.Is("select"_atom)) {
    return static_cast<const Select&>(element).IsDropDown() ? ControlKind::kDropDown
                                                            : ControlKind::kListBox;
  }
  if (element.Is("button"_atom)) return ControlKind::kButton;
  if (element.Is("textarea"_atom)) return ControlKind::kTextArea;
  if (element.Is("progress"_atom)) return ControlKind::kProgress;
  return element.Is("meter"_atom) ? ControlKind::kMeter : ControlKind::kNone;
}

ShownText ShownTextOf(const dom::Element& element) {
  if (const TextControl* field = AsTextField(&element)) return ShownTextOfField(*field);
  if (const auto* select = script::Cast<Select>(&element)) {
    return {select->selected_option() ? select->selected_option()->Label() : ""};
  }
  const auto* input = script::Cast<InputElement>(&element);
  if (!input) return {};
  const std::string value = input->Value();
  const bool has_label = IsButton(input->input_type()) && input->HasAttribute("value"_atom);
  return {has_label || !value.empty() ? value : DefaultLabelOf(input->input_type())};
}

std::optional<double> FractionOf(const dom::Element& element) {
  if (const auto* gauge = dynamic_cast<const Gauge*>(&element)) return gauge->Fraction();
  const InputElement* slider = AsInput(&element, InputType::kRange);
  if (!slider) return std::nullopt;
  const NumberRange range = slider->Range();
  if (range.max == range.min) return 0;
  return (slider->Number().value_or(range.min) - range.min) / (range.max - range.min);
}

int ColumnsOf(const dom::Element& element) {
  return PositiveOr(element, element.Is("textarea"_atom) ? "cols"_atom : "size"_atom,
                    kDefaultColumns);
}

int RowsOf(const dom::Element& element) {
  if (const auto* select = script::Cast<Select>(&element)) return select->DisplaySize();
  return element.Is("textarea"_atom) ? PositiveOr(element, "rows"_atom, kDefaultRows) : 1;
}

std::vector<std::string> OptionLabelsOf(const dom::Element& select) {
  std::vector<std::string> labels;
  if (const auto* list = script::Cast<Select>(&select)) {
    for (const Option* option : list->Options()) {
      // Chromium: an option in a group is indented by four spaces.
      const bool is_in_group = dom::IsHtmlElement(option->parent(), "optgroup"_atom);
      labels.push_back((is_in_group ? "    " : "") + option->Label());
    }
  }
  return labels;
}

}  // namespace forms
