#include "renderer_proc/html/custom_elements.h"

#include <map>

#include "base/strings.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/element_table.h"
#include "script/bindings.h"

namespace html {
namespace {

using script::Value;

bool IsValidCustomName(const std::string& name) {
  constexpr std::array kReserved = {"annotation-xml", "color-profile", "font-face",
                                    "font-face-src",  "font-face-uri", "font-face-format",
                                    "font-face-name", "missing-glyph"};
  return name.find('-') != std::string::npos && absl::ascii_islower(name[0]) &&
         dom::IsValidLocalName(name, dom::NameKind::kElement) &&
         std::ranges::none_of(name, absl::ascii_isupper) &&
         std::ranges::count(kReserved, name) == 0;
}

enum Callback : uint8_t { kConnected, kDisconnected, kAdopted, kAttributeChanged };
constexpr std::array kCallbackNames = {"connectedCallback", "disconnectedCallback",
                                       "adoptedCallback", "attributeChangedCallback"};

struct Definition {
  void Trace(script::Tracer& tracer) const { tracer.Visit(constructor, callbacks); }

  script::Traced constructor;
  std::array<script::Traced, kCallbackNames.size()> callbacks;
  std::vector<dom::Atom> observed_attributes;
};

// An element whose name could be defined, whether or not it has been.
class CustomElement : public dom::HtmlElement {
 public:
  explicit CustomElement(const dom::ElementInit& init) : HtmlElement(init) {
    SetState(dom::State::kUndefined, true);
  }

  void BecomeCustom(const Definition& definition) {
    definition_ = &definition;
    SetState(dom::State::kUndefined, false);
  }
  void QueueCallback(const Definition& definition, Callback callback, std::vector<Value> args = {});
  void QueueAttributeChange(const Definition& definition, dom::Atom name,
                            const std::string* old_value, const std::string* value);

  // An upgrade is tried once, even if it fails.
  bool has_begun_upgrade = false;

 private:
  void DidConnect() override;
  void DidDisconnect() override {
    if (definition_) QueueCallback(*definition_, kDisconnected);
  }
  void DidAdopt() override {
    if (definition_) QueueCallback(*definition_, kAdopted);
  }
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (definition_) QueueAttributeChange(*definition_, name, old_value, value);
  }

  const Definition* definition_ = nullptr;
};

class Registry : public script::Object, public dom::CustomElementHooks {
 public:
  static const script::Interface<Registry> kInterface;
  static Registry& Current() { return dom::Window::Current().Get<Registry>(); }
  explicit Registry(web::GlobalScope& scope) : window_(static_cast<dom::Window&>(scope)) {}

  // Callbacks wait for the end of the DOM operation, so that they never see half a change.
  void Queue(base::Closure reaction) { reactions_.push_back(std::move(reaction)); }
  void RunReactions() override {
    for (base::Closure& reaction : std::exchange(reactions_, {})) reaction();
  }

  void QueueUpgrades(dom::Node& root) override {
    for (dom::Node& node : dom::ShadowIncludingDescendants(root)) {
      if (dom::Element* element = dom::AsElement(&node)) TryToUpgrade(*element);
    }
  }

  void TryToUpgrade(dom::Element& element) {
    if (!element.HasState(dom::State::kUndefined) || !element.document().is_active()) return;
    const auto found = definitions_.find(element.local_name().text());
    if (found == definitions_.end()) return;
    Queue([this, &definition = found->second,
           custom = script::Root(static_cast<CustomElement&>(element))] {
      if (!std::exchange(custom->has_begun_upgrade, true)) Upgrade(*custom, definition);
    });
  }

  // `super()` in the class's constructor. In an upgrade it gives the element that is being
  // upgraded.
  dom::Element& Construct() {
    const Value target = script::CurrentNewTarget();
    const auto found = Find(target);
    if (found == definitions_.end()) throw script::TypeError("Illegal constructor");
    const bool is_upgrade = upgrading_ && upgrading_->local_name().text() == found->first;
    if (is_upgrade) return *std::exchange(upgrading_, nullptr);
    auto& element =
        static_cast<CustomElement&>(window_.document().CreateElement(dom::Atom(found->first)));
    element.BecomeCustom(found->second);
    return element;
  }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(definitions_, promises_, upgrading_);
  }

 private:
  using Definitions = std::map<std::string, Definition>;
  static void Declare(script::Members& members);

  Definitions::iterator Find(const Value& constructor) {
    return std::ranges::find_if(
        definitions_, [&](const auto& each) { return each.second.constructor == constructor; });
  }

  static void CheckName(const std::string& name) {
    if (IsValidCustomName(name)) return;
    throw script::DomException("SyntaxError",
                               "\"" + name + "\" is not a valid custom element name");
  }

  void CheckCanDefine(const std::string& name, const Value& constructor,
                      const script::Dictionary& options) {
    if (!constructor.is_constructor())
      throw script::TypeError("constructor argument is not a constructor");
    CheckName(name);
    const auto refuse = [](const std::string& why) {
      return script::DomException("NotSupportedError", why);
    };
    if (definitions_.contains(name)) {
      throw refuse("the name \"" + name + "\" has already been used with this registry");
    }
    if (Find(constructor) != definitions_.end()) {
      throw refuse("this constructor has already been used with this registry");
    }
    if (!options.Get("extends").is_undefined())
      throw refuse("browsersim has no customized built-in elements");
  }

  void Define(const std::string& name, const script::Function& constructor,
              const script::Dictionary& options) {
    CheckCanDefine(name, constructor, options);
    const Value prototype = constructor.Get("prototype");
    std::array<Value, kCallbackNames.size()> callbacks;
    std::ranges::transform(kCallbackNames, callbacks.begin(),
                           [&](const char* each) { return prototype.Get(each); });
    std::vector<std::string> observed;
    if (!callbacks[kAttributeChanged].is_undefined()) {
      script::Dictionary(constructor).Read("observedAttributes", observed);
    }

    Definition& definition = definitions_[name];
    definition.constructor = constructor;
    std::ranges::copy(callbacks, definition.callbacks.begin());
    definition.observed_attributes = std::vector<dom::Atom>(observed.begin(), observed.end());
    window_.state().custom_elements = this;
    QueueUpgrades(window_.document());
    if (const auto promise = promises_.extract(name))
      script::Promise(promise.mapped()).Resolve(constructor);
    RunReactions();
  }

  script::Promise WhenDefined(const std::string& name) {
    CheckName(name);
    if (definitions_.contains(name))
      return script::Promise::Resolved(definitions_[name].constructor);
    if (!promises_.contains(name)) promises_.emplace(name, script::Promise::New());
    return script::Promise(promises_[name]);
  }

  void Upgrade(CustomElement& element, const Definition& definition) {
    // What the element already has is told to it after its constructor.
    for (const auto& [name, value] : element.attributes()) {
      element.QueueAttributeChange(definition, name.local_name, nullptr, &value);
    }
    if (element.is_connected()) element.QueueCallback(definition, kConnected);
    std::vector<base::Closure> callbacks = std::exchange(reactions_, {});
    CustomElement* outer = std::exchange(upgrading_, &element);
    const bool constructed = window_.loop().RunScript(
        "custom element", element.local_name().text(), [&](const base::JsLane& lane) {
          if (definition.constructor.get().Construct(lane).object() != &element) {
            throw script::TypeError(
                "custom element constructors must call super() first and must not "
                "return a different object");
          }
          element.BecomeCustom(definition);
        });
    upgrading_ = outer;
    if (!constructed) return;
    for (base::Closure& callback : callbacks) callback();
  }

  dom::Window& window_;
  Definitions definitions_;
  std::map<std::string, script::Traced> promises_;
  std::vector<base::Closure> reactions_;
  CustomElement* upgrading_ = nullptr;
};

const script::Interface<Registry> Registry::kInterface("CustomElementRegistry", nullptr, Declare);

void Registry::Declare(script::Members& members) {
  members.Method("define", &Registry::Define);
  members.Method("whenDefined", &Registry::WhenDefined);
  members.Method("get", [](Registry& self, const std::string& name) {
    return self.definitions_.contains(name) ? self.definitions_[name].constructor.get() : Value();
  });
  members.Method("getName", [](Registry& self, const script::Function& constructor) {
    const auto found = self.Find(constructor);
    return found == self.definitions_.end() ? std::nullopt : std::optional(found->first);
  });
  members.Method("upgrade",
                 [](Registry& self, dom::Node& root) { self.window_.state().UpgradeTree(root); });
}

void CustomElement::DidConnect() {
  if (definition_) return QueueCallback(*definition_, kConnected);
  if (window().state().custom_elements) Registry::Current().TryToUpgrade(*this);
}

void CustomElement::QueueCallback(const Definition& definition, Callback callback,
                                  std::vector<Value> args) {
  if (definition.callbacks[callback].is_undefined()) return;
  Registry::Current().Queue(
      [self = script::Root(this), &definition, callback, args = std::move(args)] {
        self->window().ApplyCallback(kCallbackNames[callback], definition.callbacks[callback],
                                     self->wrapper(), args);
      });
}

void CustomElement::QueueAttributeChange(const Definition& definition, dom::Atom name,
                                         const std::string* old_value, const std::string* value) {
  if (std::ranges::count(definition.observed_attributes, name) == 0) return;
  const auto or_null = [](const std::string* text) {
    return text ? Value::From(*text) : Value::Null();
  };
  QueueCallback(definition, kAttributeChanged,
                {Value::From(name.text()), or_null(old_value), or_null(value), Value::Null()});
}

}  // namespace

void InstallCustomElements(dom::Window& window) {
  window.RegisterElement({}, [](const dom::ElementInit& init) -> dom::Element& {
    if (IsValidCustomName(init.name.local_name.text())) return script::New<CustomElement>(init);
    return script::NewAs<dom::HtmlElement>(kUnknownElementInterface, init);
  });
  script::Expose(Registry::kInterface);
  script::ExtendGlobal([](script::Members& members) {
    members.Attribute("customElements", [](dom::Window& self) { return &self.Get<Registry>(); });
  });
  script::Extend(dom::HtmlElement::kInterface, [](script::Members& members) {
    members.Constructor([]() -> dom::Element& { return Registry::Current().Construct(); });
  });
}

}  // namespace html
