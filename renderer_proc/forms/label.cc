#include "renderer_proc/forms/label.h"

#include "base/auto_reset.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

bool IsLabelable(const dom::Element& element) {
  if (element.Is("meter"_atom) || element.Is("progress"_atom)) return true;
  return AsFormControl(&element) && !element.Is("fieldset"_atom) &&
         !AsInput(&element, InputType::kHidden);
}

// Simplified: the list does not follow later changes.
dom::NodeList* LabelsOf(dom::HtmlElement& control) {
  if (!IsLabelable(control)) return nullptr;
  std::vector<dom::Node*> labels;
  for (dom::Element& element : dom::InclusiveDescendantElements(control.Root())) {
    auto* label = script::Cast<Label>(&element);
    if (label && label->Control() == &control) labels.push_back(label);
  }
  return &dom::NodeList::Static(std::move(labels));
}

}  // namespace

dom::Element* Label::Control() const {
  if (const std::string* id = FindAttribute("for"_atom)) {
    dom::Element* named = dom::GetElementByIdInTreeOf(*this, dom::Atom::Find(*id));
    return named && IsLabelable(*named) ? named : nullptr;
  }
  for (dom::Element& element : dom::DescendantElements(*this)) {
    if (IsLabelable(element)) return &element;
  }
  return nullptr;
}

void Label::ActivationBehavior(web::Event& click) {
  dom::Element* control = Control();
  // A click on the control is the control's own, though it bubbles through the label.
  if (!control || is_clicking_control_ || control->Contains(script::Cast<Node>(click.target()))) {
    return;
  }
  const base::AutoReset clicking(is_clicking_control_, true);
  const PageState::Hooks& hooks = PageState::Of(*this).hooks;
  hooks.focus(*control);
  hooks.click(*control, click);
}

void DeclareLabels(script::Members& members) { members.Attribute("labels", LabelsOf); }

const script::Interface<Label> Label::kInterface("HTMLLabelElement", &dom::HtmlElement::kInterface,
                                                 [](script::Members& members) {
                                                   html::Reflect(members, "htmlFor=for");
                                                   members.Attribute("control", &Label::Control);
                                                   members.Attribute("form", [](Label& self) {
                                                     const dom::Element* control = self.Control();
                                                     return control ? control->FormOwner()
                                                                    : nullptr;
                                                   });
                                                 });

}  // namespace forms
