#include "renderer_proc/input/key_actions.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/appearance.h"
#include "renderer_proc/forms/details.h"
#include "renderer_proc/forms/dialog.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/forms/popover.h"
#include "renderer_proc/forms/radio_group.h"
#include "renderer_proc/forms/select.h"
#include "renderer_proc/input/editing.h"
#include "renderer_proc/input/focus.h"
#include "renderer_proc/input/focusable.h"
#include "renderer_proc/input/geometry.h"
#include "renderer_proc/input/simulated_click.h"

namespace input {
namespace {

using forms::InputType;

// The keys that move something: a page, a slider, or the choice in a list.
struct Motion {
  std::string_view key;
  ScrollUnit unit;
  int right;
  int down;

  bool is_forward() const { return right + down > 0; }
};
constexpr auto kMotions = std::to_array<Motion>({
    {"ArrowLeft", ScrollUnit::kLine, -1, 0},
    {"ArrowRight", ScrollUnit::kLine, 1, 0},
    {"ArrowUp", ScrollUnit::kLine, 0, -1},
    {"ArrowDown", ScrollUnit::kLine, 0, 1},
    {"PageUp", ScrollUnit::kPage, 0, -1},
    {"PageDown", ScrollUnit::kPage, 0, 1},
    {"Home", ScrollUnit::kDocument, 0, -1},
    {"End", ScrollUnit::kDocument, 0, 1},
});
constexpr int kPagesOfSlider = 10;

bool IsClickedByEnter(const dom::Element& element) {
  return forms::KindOf(element) == forms::ControlKind::kButton ||
         forms::IsSummaryOfDetails(element);
}

bool IsClickedBySpace(const dom::Element& element) {
  const auto* input = script::Cast<forms::InputElement>(&element);
  return IsClickedByEnter(element) || (input && forms::IsCheckable(input->input_type()));
}

void MoveInRadioGroup(const KeyStroke& stroke, forms::InputElement& radio, bool forward) {
  std::vector<forms::InputElement*> group = forms::RadioGroupOf(radio);
  std::erase_if(group, [&](const auto* each) { return each != &radio && !IsFocusable(*each); });
  std::ranges::sort(group, [&](const auto* a, const auto* b) {
    return a != b && dom::Precedes(*a, *b) == forward;
  });
  const size_t index = std::ranges::find(group, &radio) - group.begin();
  forms::InputElement& next = *group[(index + 1) % group.size()];
  if (&next == &radio) return;
  Focus::Of(next).Request(next);
  SimulateClick(next, &stroke.event);
}

void MoveSlider(forms::InputElement& slider, const Motion& motion) {
  const forms::NumberRange range = slider.Range();
  const double span = range.max - range.min;
  const double step = range.step.value_or(span / 100);
  double change = step * (motion.right - motion.down);
  if (motion.unit == ScrollUnit::kPage)
    change = std::max(span / kPagesOfSlider, step) * -motion.down;
  if (motion.unit == ScrollUnit::kDocument) change = span * motion.down;
  if (slider.SetValueByUser(forms::FormatNumber(slider.Number().value_or(0) + change))) {
    slider.Fire("input", {.bubbles = true, .composed = true});
    slider.CommitEdits();
  }
}

// The options that can be chosen, going away from the selected one.
std::vector<forms::Option*> OptionsAhead(const forms::Select& select, bool forward, bool wraps) {
  std::vector<forms::Option*> options = select.Options();
  if (!forward) std::ranges::reverse(options);
  const auto selected = std::ranges::find(options, select.selected_option());
  if (selected != options.end()) {
    const auto behind = std::rotate(options.begin(), selected + 1, options.end());
    if (!wraps) options.erase(behind, options.end());
  }
  std::erase_if(options, [](const forms::Option* option) { return option->IsDisabled(); });
  return options;
}

void MoveInSelect(forms::Select& select, const Motion& motion) {
  const std::vector<forms::Option*> options = OptionsAhead(select, motion.is_forward(), false);
  if (options.empty()) return;
  select.Pick(motion.unit == ScrollUnit::kLine ? *options.front() : *options.back());
}

bool Move(const KeyStroke& stroke, const Motion& motion) {
  dom::Element& target = stroke.target;
  forms::InputElement* radio = forms::AsInput(&target, InputType::kRadio);
  if (radio && motion.unit == ScrollUnit::kLine) {
    MoveInRadioGroup(stroke, *radio, motion.is_forward());
  } else if (forms::InputElement* slider = forms::AsInput(&target, InputType::kRange)) {
    MoveSlider(*slider, motion);
  } else if (auto* select = script::Cast<forms::Select>(&target)) {
    MoveInSelect(*select, motion);
  } else {
    ScrollNearest(Focus::Of(target).starting_point(), motion.unit, motion.right, motion.down);
  }
  return true;
}

// What has been typed lately chooses the option that starts so.
void TypeAhead(forms::Select& select, const KeyStroke& stroke) {
  const std::string prefix =
      base::ToLower(select.AddTypedText(stroke.key.text, stroke.event.time()));
  const auto matches = [&](const forms::Option* option) {
    return option && base::ToLower(option->Label()).starts_with(prefix);
  };
  if (prefix.size() > stroke.key.text.size() && matches(select.selected_option())) return;
  const std::vector<forms::Option*> options = OptionsAhead(select, true, true);
  const auto found = std::ranges::find_if(options, matches);
  if (found != options.end()) select.Pick(**found);
}

bool PressEnter(const KeyStroke& stroke) {
  if (IsClickedByEnter(stroke.target)) {
    SimulateClick(stroke.target, &stroke.event);
    return true;
  }
  forms::TextControl* field = forms::AsTextField(&stroke.target);
  if (field && !TypeLineBreak(*field)) return true;
  auto* input = script::Cast<forms::InputElement>(&stroke.target);
  if (!input) return field != nullptr;
  input->CommitEdits();
  if (forms::Form* form = input->form()) form->SubmitImplicitly(stroke.event);
  return true;
}

}  // namespace

bool RunKeyDownAction(const KeyStroke& stroke) {
  const std::string& key = stroke.key.key;
  Focus& focus = Focus::Of(stroke.target);
  const std::vector<dom::Element*>& dialogs = forms::PageState::Of(stroke.target).modal_dialogs;
  forms::TextControl* field = forms::AsTextField(focus.focused());
  if (key == "Tab") {
    focus.MoveByTab(stroke.key.modifiers.shift);
  } else if (key == "Escape" && forms::DismissTopmostPopover(stroke.target.window())) {
    return true;
  } else if (key == "Escape" && !dialogs.empty()) {
    static_cast<forms::Dialog*>(dialogs.back())->RequestClose({});
  } else if (field) {
    return RunEditingKey(*field, stroke.key);
  } else if (key == "Enter" && IsLink(stroke.target)) {
    SimulateClick(stroke.target, &stroke.event);
  } else {
    // Space works like the mouse's button: down makes it :active, and up clicks.
    if (key == " " && IsClickedBySpace(stroke.target) && &stroke.target == focus.focused()) {
      stroke.target.SetState(dom::State::kActive, true);
    }
    const auto* motion = std::ranges::find(kMotions, key, &Motion::key);
    return motion != kMotions.end() && Move(stroke, *motion);
  }
  return true;
}

bool RunKeyPressAction(const KeyStroke& stroke) {
  if (stroke.key.key == "Enter") return PressEnter(stroke);
  Focus& focus = Focus::Of(stroke.target);
  if (forms::TextControl* field = forms::AsTextField(focus.focused())) {
    TypeText(*field, stroke.key.text);
  } else if (auto* select = script::Cast<forms::Select>(&stroke.target)) {
    TypeAhead(*select, stroke);
  } else if (stroke.key.key == " " && !IsClickedBySpace(stroke.target)) {
    ScrollNearest(focus.starting_point(), ScrollUnit::kPage, 0,
                  stroke.key.modifiers.shift ? -1 : 1);
  } else {
    return false;
  }
  return true;
}

bool RunKeyUpAction(const KeyStroke& stroke) {
  dom::Element& target = stroke.target;
  if (stroke.key.key != " " || !IsClickedBySpace(target) || !target.HasState(dom::State::kActive)) {
    return false;
  }
  target.SetState(dom::State::kActive, false);
  const forms::InputElement* radio = forms::AsInput(&target, InputType::kRadio);
  if (!radio || !radio->checked()) SimulateClick(target, &stroke.event);
  return true;
}

}  // namespace input
