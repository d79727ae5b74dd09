#pragma once

#include <string>
#include <vector>

#include "renderer_proc/dom/collections.h"

namespace script {
struct NamedProperties;
}

namespace forms {

class Form;

// form.elements.
class FormControlsCollection : public dom::HtmlCollection {
 public:
  static const script::Interface<FormControlsCollection> kInterface;
  explicit FormControlsCollection(Form& form) : form_(form) {}

  size_t Length() override { return Controls().Length(); }
  dom::Element* Item(size_t index) override { return Controls().Item(index); }

  // The ids and names of the controls.
  std::vector<std::string> Names();
  // The one control with this id or name, or a RadioNodeList of several. May be null.
  script::Object* Lookup(const std::string& name);
  std::vector<dom::Element*> AllNamed(const std::string& name);

  void Trace(script::Tracer& tracer) const override;

 private:
  dom::HtmlCollection& Controls();

  Form& form_;
  // What Controls last gave, and for which root.
  dom::HtmlCollection* controls_ = nullptr;
  dom::Node* root_ = nullptr;
};

// Lets script reach controls by name, on the collection and on the form itself.
script::NamedProperties NamedControls(FormControlsCollection& (*controls_of)(script::Object&));

// The controls of a form that share a name.
class RadioNodeList : public dom::NodeList {
 public:
  static const script::Interface<RadioNodeList> kInterface;
  RadioNodeList(FormControlsCollection& controls, std::string name)
      : controls_(controls), name_(std::move(name)) {}

  size_t Length() override { return controls_.AllNamed(name_).size(); }
  dom::Node* Item(size_t index) override;

  void Trace(script::Tracer& tracer) const override { tracer.Visit(controls_); }

 private:
  std::string value();
  void SetValue(const std::string& value);

  FormControlsCollection& controls_;
  std::string name_;
};

}  // namespace forms
