#include "renderer_proc/css/cssom/style_sheet.h"

#include "base/strings.h"
#include "renderer_proc/css/cssom/rule_objects.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/web/fetch/resource.h"
#include "script/bindings.h"

namespace css {
namespace {

// The imports of one sheet, at every depth. Each load under way holds it.
class Imports : public std::enable_shared_from_this<Imports> {
 public:
  Imports(CSSStyleSheet& sheet, absl::AnyInvocable<void(bool)> done)
      : sheet_(sheet), done_(std::move(done)) {}

  // `importers` are the sheets that led here, none of which may be imported again.
  void Start(const Rules& rules, const std::vector<net::Url>& importers) {
    ++outstanding_;
    for (const RulePtr& rule : rules) {
      if (rule->kind != Rule::Kind::kImport || !rule->is_supported) continue;
      const std::optional<net::Url> url = importers.back().Resolve(rule->name);
      if (url && std::ranges::count(importers, *url) == 0 && ++started_ <= kMaxImports)
        Load(rule, *url, importers);
    }
    FinishOne();
  }

 private:
  // A server can answer each import with two new ones.
  static constexpr int kMaxImports = 1000;

  void Load(const RulePtr& rule, const net::Url& url, std::vector<net::Url> importers) {
    ++outstanding_;
    importers.push_back(url);
    web::LoadResource(
        dom::Window::Current(),
        {.url = url, .destination = net::Destination::kStyle, .initiator_type = "css"},
        [self = shared_from_this(), rule, importers](const web::Resource& resource) mutable {
          importers.push_back(resource.url);
          self->DidLoad(*rule, resource, importers);
        });
  }

  void DidLoad(Rule& rule, const web::Resource& resource, const std::vector<net::Url>& importers) {
    if (resource.ok()) {
      rule.children = ParseStyleSheet(
          resource.Text(),
          {std::make_shared<const net::Url>(resource.url), sheet_->context().in_quirks_mode});
      sheet_->DidChangeRules();
      Start(rule.children, importers);
    } else {
      dom::Window::Current().Warn(resource.Failure());
      ok_ = false;
    }
    FinishOne();
  }

  void FinishOne() {
    if (--outstanding_ == 0 && done_) done_(ok_);
  }

  script::Root<CSSStyleSheet> sheet_;
  absl::AnyInvocable<void(bool)> done_;
  int started_ = 0;
  int outstanding_ = 0;
  bool ok_ = true;
};

class StyleSheetList : public script::Object {
 public:
  static const script::Interface<StyleSheetList> kInterface;
  // Null for a document that is not the window's, which has no sheets.
  explicit StyleSheetList(StyleEngine* engine) : engine_(engine) {}
  explicit StyleSheetList(web::GlobalScope& scope) : engine_(&scope.Get<StyleEngine>()) {}

  size_t Length() const { return engine_ ? engine_->sheets().size() : 0; }
  CSSStyleSheet* Item(size_t index) const {
    return index < Length() ? engine_->sheets()[index] : nullptr;
  }

 private:
  StyleEngine* engine_;
};

const script::Interface<StyleSheetList> StyleSheetList::kInterface(
    "StyleSheetList", nullptr, [](script::Members& members) {
      members.Attribute("length", &StyleSheetList::Length);
      members.Method("item", [](StyleSheetList& self, uint32_t index) { return self.Item(index); });
      members.Indexed(&StyleSheetList::Length, &StyleSheetList::Item);
    });

}  // namespace

const script::Interface<CSSStyleSheet> CSSStyleSheet::kStyleSheetInterface(
    "StyleSheet", nullptr, [](script::Members& members) {
      members.Attribute("type", [](CSSStyleSheet&) { return "text/css"; });
      members.Attribute("href", &CSSStyleSheet::Href);
      members.Attribute("ownerNode", &CSSStyleSheet::owner);
      members.Attribute("title", [](CSSStyleSheet& self) {
        const std::string* title =
            self.owner() ? self.owner()->FindAttribute("title"_atom) : nullptr;
        return title ? std::optional(*title) : std::nullopt;
      });
      members.Attribute("disabled", &CSSStyleSheet::disabled, &CSSStyleSheet::SetDisabled);
    });

const script::Interface<CSSStyleSheet> CSSStyleSheet::kInterface(
    "CSSStyleSheet", &kStyleSheetInterface, [](script::Members& members) {
      members.Attribute("cssRules", &CSSStyleSheet::RuleList);
      members.Attribute("rules", &CSSStyleSheet::RuleList);
      members.Method("insertRule", [](CSSStyleSheet& self, const std::string& text,
                                      std::optional<uint32_t> index) {
        return self.RuleList().Insert(text, index.value_or(0));
      });
      members.Method("deleteRule",
                     [](CSSStyleSheet& self, uint32_t index) { self.RuleList().Delete(index); });
    });

CSSStyleSheet::CSSStyleSheet(dom::Element& owner, const std::string& text, net::Url base,
                             bool external)
    : owner_(&owner),
      is_external_(external),
      is_readable_(!external || base.origin() == owner.document().url().origin() ||
                   base.scheme() == "data" || owner.HasAttribute("crossorigin"_atom)),
      context_{std::make_shared<const net::Url>(std::move(base)),
               owner.document().in_quirks_mode()},
      rules_(ParseStyleSheet(text, context_)) {}

void CSSStyleSheet::SetDisabled(bool disabled) {
  if (std::exchange(disabled_, disabled) != disabled) DidChangeRules();
}

std::optional<std::string> CSSStyleSheet::Href() const {
  return is_external_ ? std::optional(context_.base_url->href()) : std::nullopt;
}

CSSRuleList& CSSStyleSheet::RuleList() {
  if (!is_readable_) throw script::DomException("SecurityError", "Cannot access rules");
  if (!rule_list_) rule_list_ = &script::New<CSSRuleList>(*this, nullptr);
  return *rule_list_;
}

void CSSStyleSheet::DidChangeRules() const {
  if (owner_) StyleEngine::Of(*owner_).DidChangeRules();
}

void CSSStyleSheet::LoadImports(const Rules& rules, absl::AnyInvocable<void(bool ok)> done) {
  std::make_shared<Imports>(*this, std::move(done))->Start(rules, {*context_.base_url});
}

void CSSStyleSheet::Trace(script::Tracer& tracer) const { tracer.Visit(owner_, rule_list_); }

script::Object& StyleSheetsOf(dom::Document& document) {
  return document.is_active() ? document.window().Get<StyleSheetList>()
                              : script::New<StyleSheetList>(nullptr);
}

void ExposeStyleSheets() {
  script::Expose(CSSStyleSheet::kStyleSheetInterface, CSSStyleSheet::kInterface,
                 StyleSheetList::kInterface);
}

}  // namespace css
