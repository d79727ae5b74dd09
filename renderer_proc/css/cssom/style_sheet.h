#pragma once

#include <optional>
#include <string>

#include "absl/functional/any_invocable.h"
#include "renderer_proc/css/rules/rule.h"
#include "script/object.h"

namespace css {

class CSSRuleList;

// A sheet of a <style> or a <link>, both as script sees it and as the engine holds it.
class CSSStyleSheet : public script::Object {
 public:
  static const script::Interface<CSSStyleSheet> kInterface;
  // Its parent interface.
  static const script::Interface<CSSStyleSheet> kStyleSheetInterface;

  CSSStyleSheet(dom::Element& owner, const std::string& text, net::Url base, bool external);

  // Null once the sheet is out of the document.
  dom::Element* owner() const { return owner_; }
  void Disown() { owner_ = nullptr; }
  bool disabled() const { return disabled_; }
  void SetDisabled(bool disabled);
  std::optional<std::string> Href() const;

  Rules& rules() { return rules_; }
  const Rules& rules() const { return rules_; }
  const ParserContext& context() const { return context_; }
  // Throws for a sheet from another origin.
  CSSRuleList& RuleList();
  void DidChangeRules() const;

  // Fetches the sheets that @import rules among `rules` name, and those that they name in turn.
  void LoadImports(const Rules& rules, absl::AnyInvocable<void(bool ok)> done);

  void Trace(script::Tracer& tracer) const override;

 private:
  dom::Element* owner_;
  bool is_external_;
  bool is_readable_;
  bool disabled_ = false;
  ParserContext context_;
  Rules rules_;
  CSSRuleList* rule_list_ = nullptr;
};

// `document.styleSheets`.
script::Object& StyleSheetsOf(dom::Document& document);
void ExposeStyleSheets();

}  // namespace css
