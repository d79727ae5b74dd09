#include "renderer_proc/html/style_element.h"

#include "base/strings.h"
#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/css/sheets.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/html/sheet_load.h"
#include "script/bindings.h"

namespace html {
namespace {

template <typename Base>
class StyleElement : public Base {
 public:
  explicit StyleElement(const dom::ElementInit& init) : Base(init) {
    this->RequestPostConnectionSteps();
  }

  void DidStartParsing() override { is_being_parsed_ = true; }
  void DidFinishParsing() override {
    is_being_parsed_ = false;
    Update(true);
  }

 private:
  void RunPostConnectionSteps() override { Update(false); }
  void ChildrenChanged() override { Update(false); }
  void DidDisconnect() override { Clear(); }

  void Clear() {
    if (const std::shared_ptr<SheetLoad> load = load_.lock()) load->Cancel();
    if (std::exchange(has_sheet_, false)) css::RemoveStyleSheet(*this);
  }

  // HTML's "update a style block".
  void Update(bool is_from_parser) {
    if (is_being_parsed_) return;
    Clear();
    const std::string& type = this->GetAttribute("type"_atom);
    if (!this->IsInActiveDocument() || !(type.empty() || base::EqualsIgnoreCase(type, "text/css")))
      return;
    const auto load = std::make_shared<SheetLoad>(*this, is_from_parser);
    load_ = load;
    has_sheet_ = true;
    load->Apply(this->ChildText(), this->document().base_url(), false);
  }

  std::weak_ptr<SheetLoad> load_;
  bool is_being_parsed_ = false;
  bool has_sheet_ = false;
};

void Declare(script::Members& members) {
  Reflect(members, "media type");
  DeclareSheetAttribute(members);
  members.Attribute(
      "disabled",
      [](dom::Element& self) { return css::SheetOf(self) && css::SheetOf(self)->disabled(); },
      [](dom::Element& self, bool disabled) {
        if (css::CSSStyleSheet* sheet = css::SheetOf(self)) sheet->SetDisabled(disabled);
      });
}

const script::Interface<dom::HtmlElement> kHtmlStyle("HTMLStyleElement",
                                                     &dom::HtmlElement::kInterface, Declare);
const script::Interface<dom::SvgElement> kSvgStyle("SVGStyleElement", &dom::SvgElement::kInterface,
                                                   Declare);

}  // namespace

void InstallStyleElements(dom::Window& window) {
  script::Expose(kHtmlStyle, kSvgStyle);
  window.RegisterElement("style"_atom, [](const dom::ElementInit& init) -> dom::Element& {
    return script::NewAs<StyleElement<dom::HtmlElement>>(kHtmlStyle, init);
  });
  window.state().svg_elements["style"_atom] = [](const dom::ElementInit& init) -> dom::Element& {
    return script::NewAs<StyleElement<dom::SvgElement>>(kSvgStyle, init);
  };
}

}  // namespace html
