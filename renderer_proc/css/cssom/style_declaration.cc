#include "renderer_proc/css/cssom/style_declaration.h"

#include "base/strings.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/unsupported.h"
#include "script/bindings.h"

namespace css {
namespace {

class InlineDeclaration : public BlockDeclaration {
 public:
  explicit InlineDeclaration(dom::Element& element) : element_(&element) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(element_); }

 private:
  DeclarationBlock& block() override { return ElementStyle::Of(*element_).EnsureInlineBlock(); }
  void WillChange() override { element_->WillChangeInlineStyle(); }
  void DidChange() override { Invalidate(false); }
  void DidSet(PropertyId id) override {
    const auto is_plain = [id](const Declaration& each) {
      return each.id == id && !each.important && !IsCssWideKeyword(each.value);
    };
    Invalidate(IsIndependent(id) && std::ranges::any_of(block().declarations(), is_plain));
  }
  void Invalidate(bool is_independent) {
    element_->InvalidateStyleAttribute();
    StyleEngine::Of(*element_).DidChangeInlineStyle(*element_, is_independent);
  }

  dom::Element* element_;
};

// Null means the empty string.
using Text = script::Nullable<std::string>;

std::string GetPropertyValue(CSSStyleDeclaration& self, const std::string& name) {
  const std::optional<PropertyId> id = FindProperty(name);
  return id ? self.GetValue({*id, name}) : "";
}

void SetProperty(CSSStyleDeclaration& self, const std::string& name, const script::Value& value,
                 const std::optional<Text>& priority) {
  const std::string text = value.is_null() ? "" : value.As<std::string>();
  const std::string flag = priority ? priority->value_or("") : "";
  const std::optional<PropertyId> id = FindProperty(name);
  if (!id) return MarkUnsupported("CSS property", name);
  if (!flag.empty() && !base::EqualsIgnoreCase(flag, "important")) return;
  self.SetValue({*id, name}, text, !flag.empty());
}

std::string RemoveProperty(CSSStyleDeclaration& self, const std::string& name) {
  std::string old_value = GetPropertyValue(self, name);
  if (const std::optional<PropertyId> id = FindProperty(name))
    self.SetValue({*id, name}, "", false);
  return old_value;
}

void DeclareProperty(script::Members& members, std::string_view name, PropertyId id) {
  members.Attribute(
      name, [id](CSSStyleDeclaration& self) { return self.GetValue({id}); },
      [id](CSSStyleDeclaration& self, const script::Value& value) {
        self.SetValue({id}, value.is_null() ? "" : value.As<std::string>(), false);
      });
}

// Each property is there as `margin-top` and as `marginTop`.
void DeclareProperties(script::Members& members) {
  for (const auto& [name, id] : AllPropertyNames()) {
    if (id == PropertyId::kCustom) continue;
    DeclareProperty(members, name, id);
    const std::string camel_case = DashesToCamelCase(name);
    if (camel_case != name) DeclareProperty(members, camel_case, id);
    if (name[0] == '-') DeclareProperty(members, DashesToCamelCase(name.substr(1)), id);
  }
  DeclareProperty(members, "cssFloat", PropertyId::kFloat);
}

void Declare(script::Members& members) {
  using Self = CSSStyleDeclaration;
  members.Attribute("cssText", &Self::GetText,
                    [](Self& self, const Text& text) { self.SetText(text.value_or("")); });
  members.Attribute("length", &Self::Length);
  members.Attribute("parentRule", &Self::ParentRule);
  const auto item = [](Self& self, size_t index) {
    return index < self.Length() ? std::optional(self.NameAt(index)) : std::nullopt;
  };
  members.Indexed(&Self::Length, item);
  members.Method("item",
                 [item](Self& self, uint32_t index) { return item(self, index).value_or(""); });
  members.Method("getPropertyValue", GetPropertyValue);
  members.Method("getPropertyPriority", [](Self& self, const std::string& name) {
    const std::optional<PropertyId> id = FindProperty(name);
    return id && self.IsImportant({*id, name}) ? "important" : "";
  });
  members.Method("setProperty", SetProperty);
  members.Method("removeProperty", RemoveProperty);
  DeclareProperties(members);
}

}  // namespace

const script::Interface<CSSStyleDeclaration> CSSStyleDeclaration::kInterface("CSSStyleDeclaration",
                                                                             nullptr, Declare);

std::string BlockDeclaration::NameAt(size_t index) {
  const Declaration& declaration = block().declarations()[index];
  return declaration.id == PropertyId::kCustom ? declaration.name : NameOf(declaration.id);
}

void BlockDeclaration::SetValue(PropertyName property, std::string_view value, bool important) {
  WillChange();
  if (value.empty()) {
    if (block().Remove(property)) DidChange();
  } else if (block().Set(property, value, important)) {
    DidSet(property.id);
  }
}

void BlockDeclaration::SetText(std::string_view text) {
  WillChange();
  block() = {text, block().context()};
  DidChange();
}

CSSStyleDeclaration& InlineStyleOf(dom::Element& element) {
  ElementStyle& data = ElementStyle::Of(element);
  if (!data.inline_wrapper) data.inline_wrapper = &script::New<InlineDeclaration>(element);
  return static_cast<CSSStyleDeclaration&>(*data.inline_wrapper);
}

}  // namespace css
