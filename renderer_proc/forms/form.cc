#include "renderer_proc/forms/form.h"

#include <algorithm>

#include "base/auto_reset.h"
#include "base/strings.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/dialog.h"
#include "renderer_proc/forms/form_controls_collection.h"
#include "renderer_proc/forms/form_events.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/navigation.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/web/file/form_data.h"
#include "script/bindings.h"

namespace forms {
namespace {

bool BlocksImplicitSubmission(const FormControl* control) {
  const auto* input = script::Cast<InputElement>(control);
  return input && IsTypedIn(input->input_type());
}

std::string QueryOf(const web::FormData& data) {
  net::FormPairs pairs;
  for (const auto& [name, value] : data.entries()) {
    const auto* text = std::get_if<std::string>(&value);
    pairs.emplace_back(name, text ? *text : std::get<web::File*>(value)->name());
  }
  return net::SerializeFormEncoded(pairs);
}

}  // namespace

Form::Form(const dom::ElementInit& init) : HtmlElement(init) { CountInvalidControls(0); }

dom::Node& Form::RootOfControls() {
  const bool may_be_outside = is_connected() && PageState::Of(*this).has_seen_form_attribute;
  return may_be_outside ? Root() : static_cast<dom::Node&>(*this);
}

std::vector<script::Root<FormControl>> Form::Controls() {
  std::vector<script::Root<FormControl>> controls;
  for (dom::Element& element : dom::DescendantElements(RootOfControls())) {
    FormControl* control = AsFormControl(&element);
    if (control && control->form() == this) controls.emplace_back(control);
  }
  return controls;
}

FormControlsCollection& Form::elements() {
  if (!elements_) elements_ = &script::New<FormControlsCollection>(*this);
  return *elements_;
}

void Form::CountInvalidControls(int change) {
  invalid_count_ += change;
  SetState(dom::State::kInvalid, invalid_count_ > 0);
  SetState(dom::State::kValid, invalid_count_ == 0);
}

// Simplified: the user is told only by the focus going to the first invalid control.
bool Form::Validate(bool tell_user) {
  bool is_valid = true;
  FormControl* first_unhandled = nullptr;
  for (FormControl* control : Controls()) {
    if (!control->WillValidate() || control->FindProblems().empty()) continue;
    is_valid = false;
    if (control->Fire("invalid", {.cancelable = true}) && !first_unhandled) {
      first_unhandled = control;
    }
  }
  if (tell_user && first_unhandled) PageState::Of(*this).hooks.focus(*first_unhandled);
  return is_valid;
}

void Form::RequestSubmit(FormControl* submitter) {
  if (!IsInActiveDocument() || is_firing_submission_events_ || is_constructing_entry_list_) return;
  {
    const base::AutoReset firing(is_firing_submission_events_, true);
    if (!FindSubmitAttribute(submitter, "novalidate") && !Validate(true)) return;
    const SubmitEventInit init = {{.bubbles = true, .cancelable = true}, submitter};
    if (!Fire(script::New<SubmitEvent>("submit", init))) return;
  }
  Submit(submitter);
}

void Form::SubmitImplicitly(web::Event& cause) {
  const std::vector<script::Root<FormControl>> controls = Controls();
  const auto button =
      std::ranges::find_if(controls, [](const auto& each) { return each->IsSubmitButton(); });
  if (button != controls.end()) {
    PageState::Of(*this).hooks.click(**button, cause);
  } else if (std::ranges::count_if(controls, BlocksImplicitSubmission) <= 1) {
    RequestSubmit(nullptr);
  }
}

void Form::Submit(FormControl* submitter) {
  if (!IsInActiveDocument() || is_constructing_entry_list_) return;
  const std::string* method_attribute = FindSubmitAttribute(submitter, "method");
  const std::string method = method_attribute ? base::ToLower(*method_attribute) : "get";
  if (method == "dialog") {
    auto* dialog = script::Cast<Dialog>(dom::ClosestHtmlElement(this, "dialog"_atom));
    const std::string* result = submitter ? submitter->FindAttribute("value"_atom) : nullptr;
    if (dialog) dialog->Close(result ? std::optional(*result) : std::nullopt);
    return;
  }
  auto& data = script::New<web::FormData>();
  ConstructEntryList(data, submitter);
  const std::string* action = FindSubmitAttribute(submitter, "action");
  std::optional<net::Url> url =
      action && !action->empty() ? document().ResolveUrl(*action) : document().url();
  if (!url) return;
  if (method == "post" && url->IsHttp()) {
    return window().Warn("The form would now be posted to " + url->href() +
                         ". browsersim stays on the page.");
  }
  if (url->scheme() != "javascript") url->SetSearch("?" + QueryOf(data));
  html::Navigate(window(), *url);
}

const std::string* Form::FindSubmitAttribute(const FormControl* submitter,
                                             std::string_view name) const {
  const std::string* own =
      submitter ? submitter->FindAttribute(dom::Atom(base::StrCat("form", name))) : nullptr;
  return own ? own : FindAttribute(dom::Atom(name));
}

void Form::ConstructEntryList(web::FormData& data, FormControl* submitter) {
  const base::AutoReset constructing(is_constructing_entry_list_, true);
  net::FormPairs entries;
  for (const FormControl* control : Controls()) {
    if (control->IsDisabled() || control->control_name().empty()) continue;
    if (!control->IsSubmitButton() || control == submitter) control->AppendEntries(entries);
  }
  for (auto& [name, value] : entries) data.Append(std::move(name), std::move(value));
  Fire(script::New<FormDataEvent>("formdata", FormDataEventInit{{.bubbles = true}, data}));
}

void Form::FillFormData(web::FormData& data, const script::Value& submitter) {
  FormControl* button = CheckSubmitter(submitter.As<dom::HtmlElement*>());
  if (is_constructing_entry_list_) {
    throw script::DomException("InvalidStateError", "The form is constructing entry list.");
  }
  ConstructEntryList(data, button);
}

FormControl* Form::CheckSubmitter(dom::HtmlElement* submitter) const {
  if (!submitter) return nullptr;
  FormControl* button = AsFormControl(submitter);
  if (!button || !button->IsSubmitButton()) {
    throw script::TypeError("The specified element is not a submit button.");
  }
  if (button->form() != this) {
    throw script::DomException("NotFoundError",
                               "The specified element is not owned by this form element.");
  }
  return button;
}

void Form::Reset() {
  if (is_resetting_) return;
  const base::AutoReset resetting(is_resetting_, true);
  if (!Fire("reset", {.bubbles = true, .cancelable = true})) return;
  for (FormControl* control : Controls()) control->Reset();
}

void Form::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(elements_);
}

void Form::Declare(script::Members& members) {
  html::Reflect(members,
                "acceptCharset=accept-charset action:url autocomplete:enum(on|off;on) "
                "enctype:enum(application/x-www-form-urlencoded|multipart/form-data|text/plain;"
                "application/x-www-form-urlencoded) method:enum(get|post|dialog;get) name "
                "noValidate:bool target");
  members.Attribute("elements", &Form::elements);
  members.Attribute("length", [](Form& self) { return self.elements().Length(); });
  members.Method("checkValidity", [](Form& self) { return self.Validate(false); });
  members.Method("reportValidity", [](Form& self) { return self.Validate(true); });
  members.Method("requestSubmit", [](Form& self, std::optional<dom::HtmlElement*> submitter) {
    self.RequestSubmit(self.CheckSubmitter(submitter.value_or(nullptr)));
  });
  members.Method("reset", &Form::Reset);
  members.Method("submit", [](Form& self) { self.Submit(nullptr); });
  members.Indexed([](Form& self) { return self.elements().Length(); },
                  [](Form& self, size_t index) { return self.elements().Item(index); });
  script::NamedProperties named =
      NamedControls([](script::Object& self) -> FormControlsCollection& {
        return static_cast<Form&>(self).elements();
      });
  named.override_builtins = true;
  members.Named(std::move(named));
}

const script::Interface<Form> Form::kInterface("HTMLFormElement", &dom::HtmlElement::kInterface,
                                               Declare);

}  // namespace forms
