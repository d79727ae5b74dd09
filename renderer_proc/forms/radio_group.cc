#include "renderer_proc/forms/radio_group.h"

#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/page_state.h"

namespace forms {

std::vector<InputElement*> RadioGroupOf(const InputElement& radio) {
  std::vector<InputElement*> group = {const_cast<InputElement*>(&radio)};
  const std::string& name = radio.control_name();
  if (name.empty()) return group;
  const Form* form = radio.form();
  const dom::Node& root = radio.Root();
  const auto consider = [&](InputElement* other) {
    if (other && other != &radio && other->control_name() == name && other->form() == form &&
        &other->Root() == &root) {
      group.push_back(other);
    }
  };
  if (radio.IsInActiveDocument()) {
    const auto& index = PageState::Of(radio).radio_buttons;
    if (const auto found = index.find(name); found != index.end()) {
      for (InputElement* other : found->second) consider(other);
    }
  } else {
    for (dom::Element& other : dom::InclusiveDescendantElements(root)) {
      consider(AsInput(&other, InputType::kRadio));
    }
  }
  return group;
}

InputElement* CheckedRadioInGroupOf(const InputElement& radio) {
  for (InputElement* each : RadioGroupOf(radio)) {
    if (each->checked()) return each;
  }
  return nullptr;
}

void MoveInRadioIndex(InputElement& radio, const std::string& old_name, const std::string& name) {
  auto& index = PageState::Of(radio).radio_buttons;
  if (const auto found = index.find(old_name); found != index.end()) {
    found->second.erase(&radio);
    if (found->second.empty()) index.erase(found);
  }
  if (!name.empty()) index[name].insert(&radio);
}

}  // namespace forms
