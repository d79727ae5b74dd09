#include "renderer_proc/forms/popover.h"

#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/form_events.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

using dom::Element;

// Nothing for an element that is no popover.
std::optional<std::string> KindOf(const Element& element) {
  const std::string* value = element.FindAttribute("popover"_atom);
  if (!value) return std::nullopt;
  const std::string kind = value->empty() ? "auto" : base::ToLower(*value);
  return kind == "auto" || kind == "hint" ? kind : "manual";
}

bool IsShowing(const Element& element) { return element.HasState(dom::State::kPopoverOpen); }
bool IsManual(const Element* element) { return KindOf(*element) == "manual"; }

Element* TargetOf(const Element& button) {
  return dom::GetElementByIdInTreeOf(button,
                                     dom::Atom::Find(button.GetAttribute("popovertarget"_atom)));
}

void QueueToggle(Element& element, bool is_open) {
  struct Holder : script::Object {
    ToggleTaskTracker tracker;
  };
  dom::SameObject(element, "toggle"_atom, []() -> Holder& {
    return script::New<Holder>();
  }).tracker.Queue(element, is_open);
}

// Those of a page that are showing, oldest first.
class Popovers : public script::Object, private dom::TreeObserver {
 public:
  static Popovers& Of(const dom::Node& node) { return node.window().Get<Popovers>(); }
  explicit Popovers(web::GlobalScope& scope) {
    static_cast<dom::Window&>(scope).document().AddObserver(*this);
  }

  // `invoker` is the button that asks, which may be inside another popover.
  void Show(Element& element, Element* invoker) {
    if (!CanChange(element, true)) return;
    if (!element.Fire(ToggleEvent::Between("beforetoggle", false, true, {.cancelable = true})))
      return;
    if (!IsManual(&element)) HideUnless({&element, invoker});
    if (!CanChange(element, true)) return;
    showing_.push_back(&element);
    element.SetState(dom::State::kPopoverOpen, true);
    QueueToggle(element, true);
    for (Element& each : dom::InclusiveDescendantElements(element)) {
      if (!each.HasAttribute("autofocus"_atom)) continue;
      PageState::Of(element).hooks.focus(each);
      return;
    }
  }

  void Hide(Element& element) {
    if (!CanChange(element, false)) return;
    if (!IsManual(&element)) HideUnless({&element});
    element.Fire(ToggleEvent::Between("beforetoggle", true, false));
    if (!IsShowing(element)) return;
    Forget(element);
    QueueToggle(element, false);
  }

  // Hides `auto` popovers, the newest first, until it meets one that holds any of `nodes`.
  void HideUnless(std::initializer_list<const dom::Node*> nodes) {
    // Listeners may show others, so it gives up after as many as there were.
    for (size_t left = showing_.size(); left > 0 && Topmost(); --left) {
      Element& top = *Topmost();
      const auto is_inside = [&](const dom::Node* node) { return dom::FlatContains(top, node); };
      if (std::ranges::any_of(nodes, is_inside)) return;
      Hide(top);
    }
  }

  Element* Topmost() const {
    const auto found = std::find_if_not(showing_.rbegin(), showing_.rend(), IsManual);
    return found == showing_.rend() ? nullptr : *found;
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(showing_); }

 private:
  // "check popover validity"
  static bool CanChange(const Element& element, bool to_showing) {
    if (!KindOf(element)) {
      throw script::DomException("NotSupportedError",
                                 "Not supported on elements that are not popovers.");
    }
    if (IsShowing(element) == to_showing) return false;
    if (element.IsInActiveDocument()) return true;
    throw script::DomException("InvalidStateError", "Invalid on disconnected popover elements.");
  }

  void Forget(Element& element) {
    std::erase(showing_, &element);
    element.SetState(dom::State::kPopoverOpen, false);
  }

  void DidRemove(dom::Node& /*node*/, dom::Node& /*old_parent*/, dom::Node* /*previous*/,
                 dom::Node* /*next*/) override {
    for (Element* each : std::vector(showing_)) {
      if (!each->is_connected()) Forget(*each);
    }
  }

  // Simplified: this hides it without events.
  void DidChangeAttribute(Element& element, dom::Atom name, const std::string* /*old*/) override {
    if (name == "popover"_atom) Forget(element);
  }

  std::vector<Element*> showing_;
};

bool Toggle(Element& self, const std::optional<script::Value>& options) {
  const script::Value force =
      options && options->is_object() ? options->Get("force") : options.value_or(script::Value());
  const bool show = force.is_undefined() ? !IsShowing(self) : force.As<bool>();
  show ? Popovers::Of(self).Show(self, nullptr) : Popovers::Of(self).Hide(self);
  return IsShowing(self);
}

}  // namespace

void ActivatePopoverTarget(Element& button) {
  Element* target = TargetOf(button);
  if (!target || !KindOf(*target) || !target->IsInActiveDocument()) return;
  const std::string action = base::ToLower(button.GetAttribute("popovertargetaction"_atom));
  if (!IsShowing(*target) && action != "hide") return Popovers::Of(button).Show(*target, &button);
  if (action != "show") Popovers::Of(button).Hide(*target);
}

void DismissPopoversOutside(Element& target) {
  auto* popovers = target.window().Find<Popovers>();
  if (!popovers) return;
  // A popover's own button counts as inside it, or its click would show it again.
  const Element* button = &target;
  while (button && !button->HasAttribute("popovertarget"_atom))
    button = dom::FlatParentElement(*button);
  popovers->HideUnless({&target, button ? TargetOf(*button) : nullptr});
}

bool DismissTopmostPopover(dom::Window& window) {
  auto* popovers = window.Find<Popovers>();
  Element* top = popovers ? popovers->Topmost() : nullptr;
  if (top) popovers->Hide(*top);
  return top != nullptr;
}

void DeclarePopoverTarget(script::Members& members) {
  html::Reflect(members, "popoverTargetAction:enum(toggle|show|hide;toggle)");
}

void InstallPopovers() {
  script::Extend(dom::HtmlElement::kInterface, [](script::Members& members) {
    members.Attribute(
        "popover", [](Element& self) { return KindOf(self); },
        [](Element& self, const script::Nullable<std::string>& kind) {
          kind ? self.SetAttribute("popover"_atom, *kind) : self.RemoveAttribute("popover"_atom);
        });
    members.Method("showPopover", [](Element& self) { Popovers::Of(self).Show(self, nullptr); });
    members.Method("hidePopover", [](Element& self) { Popovers::Of(self).Hide(self); });
    members.Method("togglePopover", Toggle);
  });
}

}  // namespace forms
