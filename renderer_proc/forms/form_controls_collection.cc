#include "renderer_proc/forms/form_controls_collection.h"

#include "absl/container/flat_hash_set.h"
#include "base/strings.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/input_element.h"
#include "script/bindings.h"

namespace forms {

dom::HtmlCollection& FormControlsCollection::Controls() {
  dom::Node& root = form_.RootOfControls();
  if (&root == root_) return *controls_;
  // The filter only compares the form's address, so it need not keep the form alive.
  const dom::Element* form = &form_;
  controls_ = &Of(root, base::StrCat("controls of ", reinterpret_cast<uintptr_t>(form)),
                  [form](const dom::Element& element) {
                    const auto* input = script::Cast<InputElement>(&element);
                    return AsFormControl(&element) && element.FormOwner() == form &&
                           !(input && input->input_type() == InputType::kImage);
                  });
  root_ = &root;
  return *controls_;
}

std::vector<std::string> FormControlsCollection::Names() {
  std::vector<std::string> names;
  absl::flat_hash_set<std::string> seen = {""};
  for (size_t i = 0; const dom::Element* control = Item(i); ++i) {
    for (const std::string& name : {control->id().text(), control->GetAttribute("name"_atom)}) {
      if (seen.insert(name).second) names.push_back(name);
    }
  }
  return names;
}

std::vector<dom::Element*> FormControlsCollection::AllNamed(const std::string& name) {
  std::vector<dom::Element*> found;
  if (name.empty()) return found;
  dom::HtmlCollection& controls = Controls();
  for (size_t i = 0; dom::Element* control = controls.Item(i); ++i) {
    if (control->id().text() == name || control->GetAttribute("name"_atom) == name) {
      found.push_back(control);
    }
  }
  return found;
}

script::Object* FormControlsCollection::Lookup(const std::string& name) {
  const std::vector<dom::Element*> found = AllNamed(name);
  if (found.size() > 1) return &script::New<RadioNodeList>(*this, name);
  return found.empty() ? nullptr : found.front();
}

void FormControlsCollection::Trace(script::Tracer& tracer) const {
  tracer.Visit(form_, controls_, root_);
}

const script::Interface<FormControlsCollection> FormControlsCollection::kInterface(
    "HTMLFormControlsCollection", &dom::HtmlCollection::kInterface, [](script::Members& members) {
      members.Indexed(&FormControlsCollection::Length, &FormControlsCollection::Item);
      members.Method("namedItem", &FormControlsCollection::Lookup);
      members.Named(NamedControls([](script::Object& self) -> FormControlsCollection& {
        return static_cast<FormControlsCollection&>(self);
      }));
    });

script::NamedProperties NamedControls(FormControlsCollection& (*controls_of)(script::Object&)) {
  return {
      .names = [controls_of](script::Object& self) { return controls_of(self).Names(); },
      .get = [controls_of](script::Object& self,
                           const std::string& name) -> std::optional<script::Value> {
        const script::Object* found = controls_of(self).Lookup(name);
        if (!found) return std::nullopt;
        return found->wrapper();
      },
      .enumerable = false,
  };
}

dom::Node* RadioNodeList::Item(size_t index) {
  const std::vector<dom::Element*> found = controls_.AllNamed(name_);
  return index < found.size() ? found[index] : nullptr;
}

std::string RadioNodeList::value() {
  for (dom::Element* control : controls_.AllNamed(name_)) {
    const InputElement* radio = AsInput(control, InputType::kRadio);
    if (radio && radio->checked()) return radio->Value();
  }
  return "";
}

void RadioNodeList::SetValue(const std::string& value) {
  for (dom::Element* control : controls_.AllNamed(name_)) {
    InputElement* radio = AsInput(control, InputType::kRadio);
    if (radio && radio->Value() == value) return radio->SetChecked(true);
  }
}

const script::Interface<RadioNodeList> RadioNodeList::kInterface(
    "RadioNodeList", &dom::NodeList::kInterface, [](script::Members& members) {
      members.Indexed(&RadioNodeList::Length, &RadioNodeList::Item);
      members.Attribute("value", &RadioNodeList::value, &RadioNodeList::SetValue);
    });

}  // namespace forms
