#pragma once

#include <vector>

#include "renderer_proc/forms/form_control.h"

namespace web {
class FormData;
}

namespace forms {

class FormControlsCollection;

// <form>: HTML, "Form submission" and "Resetting a form".
class Form final : public dom::HtmlElement {
 public:
  static const script::Interface<Form> kInterface;
  explicit Form(const dom::ElementInit& init);

  // In tree order.
  std::vector<script::Root<FormControl>> Controls();
  // A node that they are all inside.
  dom::Node& RootOfControls();

  // As a button does: checks the controls, and fires `submit` first. `submitter` may be null.
  void RequestSubmit(FormControl* submitter);
  // What Enter does in a text field.
  void SubmitImplicitly(web::Event& cause);
  void Reset();

  // HTML's "constructing the entry list", for `new FormData(form, submitter)`.
  void FillFormData(web::FormData& data, const script::Value& submitter);

  void CountInvalidControls(int change);
  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  FormControlsCollection& elements();
  FormControl* CheckSubmitter(dom::HtmlElement* submitter) const;
  bool Validate(bool tell_user);
  void ConstructEntryList(web::FormData& data, FormControl* submitter);
  void Submit(FormControl* submitter);
  // The submitter's `formaction`, say, or else the form's `action`. May be null.
  const std::string* FindSubmitAttribute(const FormControl* submitter, std::string_view name) const;

  FormControlsCollection* elements_ = nullptr;
  int invalid_count_ = 0;
  bool is_firing_submission_events_ = false;
  bool is_constructing_entry_list_ = false;
  bool is_resetting_ = false;
};

}  // namespace forms
