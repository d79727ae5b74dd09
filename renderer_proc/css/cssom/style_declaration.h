#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/css/properties/declarations.h"
#include "script/object.h"

namespace dom {
class Element;
}

namespace css {

// What script sees of an element's inline style, of a rule's declarations, or of a computed style.
class CSSStyleDeclaration : public script::Object {
 public:
  static const script::Interface<CSSStyleDeclaration> kInterface;

  virtual size_t Length() = 0;
  virtual std::string NameAt(size_t index) = 0;
  virtual std::string GetValue(PropertyName property) = 0;
  virtual bool IsImportant(PropertyName property) = 0;
  virtual std::string GetText() = 0;
  // An empty value removes the property.
  virtual void SetValue(PropertyName property, std::string_view value, bool important) = 0;
  virtual void SetText(std::string_view text) = 0;
  virtual script::Object* ParentRule() { return nullptr; }
};

// One that shows a DeclarationBlock.
class BlockDeclaration : public CSSStyleDeclaration {
 public:
  size_t Length() override { return block().declarations().size(); }
  std::string NameAt(size_t index) override;
  std::string GetValue(PropertyName property) override { return block().GetValue(property); }
  bool IsImportant(PropertyName property) override { return block().IsImportant(property); }
  std::string GetText() override { return block().Serialize(); }
  void SetValue(PropertyName property, std::string_view value, bool important) override;
  void SetText(std::string_view text) override;

 protected:
  virtual DeclarationBlock& block() = 0;
  virtual void WillChange() {}
  virtual void DidChange() = 0;
  // The change was to set this one property to a value.
  virtual void DidSet(PropertyId /*id*/) { DidChange(); }
};

// `element.style`.
CSSStyleDeclaration& InlineStyleOf(dom::Element& element);

// getComputedStyle. It is live: each read brings the style, and if need be the layout, up to date.
CSSStyleDeclaration& NewComputedDeclaration(dom::Element& element, std::string_view pseudo);

}  // namespace css
