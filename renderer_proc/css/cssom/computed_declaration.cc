#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/css/cssom/resolved_values.h"
#include "renderer_proc/css/cssom/style_declaration.h"
#include "renderer_proc/css/values/keyword_names.h"
#include "renderer_proc/dom/document.h"
#include "script/exception.h"

namespace css {
namespace {

// In alphabetical order, with the prefixed ones last.
const std::vector<std::string>& SortedLonghands() {
  static const auto* const names = [] {
    auto* all = new std::vector<std::string>;
    for (size_t i = 0; i < kPhysicalCount; ++i) all->push_back(NameOf(PropertyAt(i)));
    std::ranges::sort(*all, {},
                      [](const std::string& name) { return std::pair(name[0] == '-', name); });
    return all;
  }();
  return *names;
}

class ComputedDeclaration : public CSSStyleDeclaration {
 public:
  // Without a `pseudo`, which is for one that we do not know, it is empty.
  ComputedDeclaration(dom::Element& element, std::optional<Pseudo> pseudo)
      : element_(&element), pseudo_(pseudo) {}

  size_t Length() override {
    return pseudo_ && element_->IsInActiveDocument() ? kPhysicalCount : 0;
  }
  std::string NameAt(size_t index) override { return SortedLonghands()[index]; }
  std::string GetValue(PropertyName property) override {
    if (!pseudo_ || !element_->IsInActiveDocument()) return {};
    return ResolvedValues(*element_, *pseudo_).Get(property);
  }
  bool IsImportant(PropertyName /*property*/) override { return false; }
  std::string GetText() override { return {}; }

  void SetValue(PropertyName property, std::string_view /*value*/, bool /*important*/) override {
    const std::string_view name =
        property.id == PropertyId::kCustom ? property.custom : NameOf(property.id);
    throw script::DomException("NoModificationAllowedError",
                               base::StrCat("These styles are computed, and therefore the '", name,
                                            "' property is read-only."));
  }
  void SetText(std::string_view /*text*/) override {
    throw script::DomException("NoModificationAllowedError",
                               "These styles are computed, and therefore read-only.");
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(element_); }

 private:
  dom::Element* element_;
  std::optional<Pseudo> pseudo_;
};

}  // namespace

CSSStyleDeclaration& NewComputedDeclaration(dom::Element& element, std::string_view pseudo) {
  std::optional<Pseudo> known = FindKeyword<Pseudo>(base::ToLower(base::Trim(pseudo, ":")));
  if (!known && !pseudo.starts_with(':')) known = Pseudo::kNone;
  return script::New<ComputedDeclaration>(element, known);
}

}  // namespace css
