#include "renderer_proc/css/cssom/rule_objects.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "renderer_proc/css/cssom/style_declaration.h"
#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/css/rules/conditions.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "script/bindings.h"

namespace css {

// One class stands behind the interfaces of all kinds of rule.
class CSSRule : public script::Object {
 public:
  static const script::Interface<CSSRule> kInterface;
  CSSRule(RulePtr rule, CSSStyleSheet& sheet, CSSRule* parent)
      : rule_(std::move(rule)), sheet_(&sheet), parent_(parent) {}

  Rule& rule() const { return *rule_; }
  // Script can call a member of one interface on a rule of another.
  Rule& As(Rule::Kind kind) const {
    if (rule_->kind != kind) throw script::TypeError("Illegal invocation");
    return *rule_;
  }
  CSSStyleSheet& sheet() const { return *sheet_; }
  CSSStyleSheet* ParentSheet() const { return is_deleted_ ? nullptr : sheet_; }
  CSSRule* ParentRule() const { return is_deleted_ ? nullptr : parent_; }
  void DidDelete() { is_deleted_ = true; }
  int Depth() const { return parent_ ? parent_->Depth() + 1 : 1; }

  CSSRuleList& Children();
  CSSStyleDeclaration& Style();
  void SetSelectorText(const std::string& text);

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(sheet_, parent_, children_, style_);
  }

 private:
  RulePtr rule_;
  CSSStyleSheet* sheet_;
  CSSRule* parent_;
  CSSRuleList* children_ = nullptr;
  CSSStyleDeclaration* style_ = nullptr;
  bool is_deleted_ = false;
};

namespace {

using base::StrCat;
using script::Members;
using RuleInterface = script::Interface<CSSRule>;

class RuleDeclaration : public BlockDeclaration {
 public:
  explicit RuleDeclaration(CSSRule& rule) : rule_(&rule) {}
  script::Object* ParentRule() override { return rule_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(rule_); }

 private:
  DeclarationBlock& block() override { return rule_->rule().declarations; }
  void DidChange() override { rule_->sheet().DidChangeRules(); }

  CSSRule* rule_;
};

void DeclareStyle(Members& members) {
  members.Attribute("style", &CSSRule::Style,
                    [](CSSRule& self, const std::string& text) { self.Style().SetText(text); });
}

void DeclareChildren(Members& members) {
  members.Attribute("cssRules", &CSSRule::Children);
  members.Method("insertRule",
                 [](CSSRule& self, const std::string& text, std::optional<uint32_t> index) {
                   return self.Children().Insert(text, index.value_or(0));
                 });
  members.Method("deleteRule",
                 [](CSSRule& self, uint32_t index) { self.Children().Delete(index); });
}

std::string RuleName(CSSRule& self) { return self.rule().name; }

const RuleInterface kGroupingRule("CSSGroupingRule", &CSSRule::kInterface, DeclareChildren);
const RuleInterface kConditionRule("CSSConditionRule", &kGroupingRule, [](Members& members) {
  members.Attribute("conditionText", [](CSSRule& self) {
    const Rule& rule = self.rule();
    return rule.kind == Rule::Kind::kMedia ? EvaluateMediaQueries(rule.condition, {}).text
                                           : rule.condition;
  });
});

struct RuleType {
  RuleInterface interface;
  // `type`, which is 0 for the newer kinds.
  int number = 0;
  const char* constant = nullptr;
};

// In the order of Rule::Kind.
const auto kRuleTypes = std::to_array<RuleType>({
    {{"CSSStyleRule", &CSSRule::kInterface,
      [](Members& members) {
        members.Attribute(
            "selectorText",
            [](CSSRule& self) { return Serialize(*self.As(Rule::Kind::kStyle).selectors); },
            &CSSRule::SetSelectorText);
        DeclareStyle(members);
        DeclareChildren(members);
      }},
     1,
     "STYLE_RULE"},
    {{"CSSNestedDeclarations", &CSSRule::kInterface, DeclareStyle}},
    {{"CSSMediaRule", &kConditionRule}, 4, "MEDIA_RULE"},
    {{"CSSSupportsRule", &kConditionRule}, 12, "SUPPORTS_RULE"},
    {{"CSSLayerBlockRule", &kGroupingRule,
      [](Members& members) {
        members.Attribute("name", [](CSSRule& self) { return JoinParts(self.rule().layers); });
      }}},
    {{"CSSLayerStatementRule", &CSSRule::kInterface,
      [](Members& members) {
        members.Attribute("nameList", [](CSSRule& self) { return self.rule().layers; });
      }}},
    {{"CSSImportRule", &CSSRule::kInterface,
      [](Members& members) { members.Attribute("href", RuleName); }},
     3,
     "IMPORT_RULE"},
    {{"CSSKeyframesRule", &CSSRule::kInterface,
      [](Members& members) {
        members.Attribute("name", RuleName);
        members.Attribute("cssRules", &CSSRule::Children);
        members.Method("appendRule", [](CSSRule& self, const std::string& text) {
          if (ParseOneRule(text, &self.rule(), {}))
            self.Children().Insert(text, self.Children().Length());
        });
      }},
     7,
     "KEYFRAMES_RULE"},
    {{"CSSKeyframeRule", &CSSRule::kInterface,
      [](Members& members) {
        members.Attribute("keyText", [](CSSRule& self) { return SerializeOffsets(self.rule()); });
        DeclareStyle(members);
      }},
     8,
     "KEYFRAME_RULE"},
    {{"CSSPropertyRule", &CSSRule::kInterface,
      [](Members& members) { members.Attribute("name", RuleName); }}},
    {{"CSSStartingStyleRule", &kGroupingRule}},
});

const RuleType& TypeOf(const Rule& rule) { return kRuleTypes[static_cast<size_t>(rule.kind)]; }

// Nested rules have their parent's selectors inside their own.
void Reparent(Rules& rules, const SelectorListPtr& parent) {
  for (const RulePtr& rule : rules) {
    const bool has_own = rule->kind == Rule::Kind::kStyle;
    const SelectorListPtr selectors =
        has_own ? ParseSelectors(Tokens(Serialize(*rule->selectors)).stream(), parent) : parent;
    if (selectors) rule->selectors = selectors;
    Reparent(rule->children, rule->selectors);
  }
}

bool MayPrecedeImport(const RulePtr& rule) {
  return rule->kind == Rule::Kind::kImport || rule->kind == Rule::Kind::kLayerStatement;
}

void CheckIndex(uint32_t index, int64_t largest) {
  if (index <= largest) return;
  throw script::DomException(
      "IndexSizeError",
      StrCat("The index provided (", index, ") is larger than the maximum index (", largest, ")."));
}

}  // namespace

const RuleInterface CSSRule::kInterface("CSSRule", nullptr, [](Members& members) {
  members.Attribute("type", [](CSSRule& self) { return TypeOf(self.rule()).number; });
  members.Attribute("cssText", [](CSSRule& self) { return Serialize(self.rule()); });
  members.Attribute("parentRule", &CSSRule::ParentRule);
  members.Attribute("parentStyleSheet", &CSSRule::ParentSheet);
  for (const RuleType& type : kRuleTypes) {
    if (type.constant) members.Constant(type.constant, type.number);
  }
});

CSSRuleList& CSSRule::Children() {
  // The rules of an imported sheet may be from another origin, and arrive later.
  if (rule_->kind == Rule::Kind::kImport) throw script::TypeError("Illegal invocation");
  if (!children_) children_ = &script::New<CSSRuleList>(*sheet_, this);
  return *children_;
}

CSSStyleDeclaration& CSSRule::Style() {
  if (!style_) style_ = &script::New<RuleDeclaration>(*this);
  return *style_;
}

void CSSRule::SetSelectorText(const std::string& text) {
  SelectorListPtr selectors =
      ParseSelectors(Tokens(text).stream(), parent_ ? parent_->rule().selectors : nullptr);
  if (!selectors) return;
  sheet_->DidChangeRules();
  As(Rule::Kind::kStyle).selectors = std::move(selectors);
  Reparent(rule_->children, rule_->selectors);
}

const script::Interface<CSSRuleList> CSSRuleList::kInterface(
    "CSSRuleList", nullptr, [](Members& members) {
      members.Attribute("length", &CSSRuleList::Length);
      members.Method("item", [](CSSRuleList& self, uint32_t index) { return self.Item(index); });
      members.Indexed(&CSSRuleList::Length, &CSSRuleList::Item);
    });

CSSRuleList::CSSRuleList(CSSStyleSheet& sheet, CSSRule* parent)
    : sheet_(&sheet), parent_(parent), objects_(rules().size()) {}

Rules& CSSRuleList::rules() { return parent_ ? parent_->rule().children : sheet_->rules(); }

CSSRule* CSSRuleList::Item(size_t index) {
  if (index >= Length()) return nullptr;
  const RulePtr& rule = rules()[index];
  if (!objects_[index])
    objects_[index] = &script::NewAs<CSSRule>(TypeOf(*rule).interface, rule, *sheet_, parent_);
  return objects_[index];
}

uint32_t CSSRuleList::Insert(const std::string& text, uint32_t index) {
  // Rules are walked by recursion, and script could nest them without end.
  constexpr int kMaxDepth = 64;
  Rules& list = rules();
  CheckIndex(index, std::ssize(list));
  const RulePtr rule = ParseOneRule(text, parent_ ? &parent_->rule() : nullptr, sheet_->context());
  if (!rule)
    throw script::DomException("SyntaxError", StrCat("Failed to parse the rule '", text, "'."));
  const auto place = list.begin() + index;
  const bool is_misplaced =
      rule->kind == Rule::Kind::kImport
          ? parent_ || !std::all_of(list.begin(), place, MayPrecedeImport)
          : !MayPrecedeImport(rule) && place != list.end() && (*place)->kind == Rule::Kind::kImport;
  if (is_misplaced || (parent_ && parent_->Depth() >= kMaxDepth)) {
    throw script::DomException("HierarchyRequestError", "Failed to insert the rule.");
  }
  list.insert(place, rule);
  objects_.insert(objects_.begin() + index, nullptr);
  sheet_->DidChangeRules();
  if (rule->kind == Rule::Kind::kImport) sheet_->LoadImports({rule}, nullptr);
  return index;
}

void CSSRuleList::Delete(uint32_t index) {
  CheckIndex(index, std::ssize(objects_) - 1);
  sheet_->DidChangeRules();
  if (objects_[index]) objects_[index]->DidDelete();
  objects_.erase(objects_.begin() + index);
  rules().erase(rules().begin() + index);
}

void CSSRuleList::Trace(script::Tracer& tracer) const { tracer.Visit(sheet_, parent_, objects_); }

void ExposeRules() {
  script::Expose(CSSRule::kInterface, CSSRuleList::kInterface, kGroupingRule, kConditionRule);
  for (const RuleType& type : kRuleTypes) script::Expose(type.interface);
}

}  // namespace css
