#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dom {
class Element;
}

// What layout and paint see of form controls. When any of it changes, the element's observers get
// DidChangeContent. Checkedness, focus and the like are the element's dom::State.
namespace forms {

enum class ControlKind {
  kNone,
  kTextField,
  kTextArea,
  // A <button> shows its children, and an <input> its ShownText.
  kButton,
  kCheckbox,
  kRadio,
  kRange,
  kColorWell,
  kDropDown,
  // Shows its <option> children; the selected ones have State::kChecked.
  kListBox,
  kProgress,
  kMeter,
};
ControlKind KindOf(const dom::Element& element);

struct ShownText {
  // A field's value (dots for a password) or placeholder, an <input> button's label, a drop-down's
  // selected option, or a colour well's "#rrggbb".
  std::string text;
  bool is_placeholder = false;
  // In bytes of `text`. The caret is at one end of the selection.
  size_t selection_start = 0;
  size_t selection_end = 0;
  size_t caret = 0;
};
ShownText ShownTextOf(const dom::Element& element);

// How far along a range, a progress bar or a meter is, from 0 to 1. Nothing if it is indeterminate.
std::optional<double> FractionOf(const dom::Element& element);

// The size asked for, in characters and lines, with its default: `size`, `cols` and `rows`.
int ColumnsOf(const dom::Element& element);
int RowsOf(const dom::Element& element);

// A drop-down is as wide as the widest of these.
std::vector<std::string> OptionLabelsOf(const dom::Element& select);

}  // namespace forms
