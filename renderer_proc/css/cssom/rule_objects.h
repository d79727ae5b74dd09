#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "renderer_proc/css/rules/rule.h"
#include "script/object.h"

namespace css {

class CSSRule;
class CSSStyleSheet;

// The rules of a sheet or of a group, as script sees them. A rule gets its object when first read.
class CSSRuleList : public script::Object {
 public:
  static const script::Interface<CSSRuleList> kInterface;
  // `parent` is null for the sheet's own.
  CSSRuleList(CSSStyleSheet& sheet, CSSRule* parent);

  size_t Length() const { return objects_.size(); }
  // Null past the end.
  CSSRule* Item(size_t index);

  // These throw what insertRule and deleteRule throw.
  uint32_t Insert(const std::string& text, uint32_t index);
  void Delete(uint32_t index);

  void Trace(script::Tracer& tracer) const override;

 private:
  Rules& rules();

  CSSStyleSheet* sheet_;
  CSSRule* parent_;
  std::vector<CSSRule*> objects_;
};

void ExposeRules();

}  // namespace css
