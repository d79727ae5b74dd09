#include "renderer_proc/html/link_element.h"

#include "base/strings.h"
#include "renderer_proc/css/sheets.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/html/resource_cache.h"
#include "renderer_proc/html/sheet_load.h"
#include "script/bindings.h"

namespace html {
namespace {

bool HasWord(const std::string* list, std::string_view word) {
  return list && std::ranges::any_of(base::SplitOnWhitespace(*list), [&](std::string_view each) {
           return base::EqualsIgnoreCase(each, word);
         });
}

bool IsStyleSheet(const std::string* rel) {
  return HasWord(rel, "stylesheet") && !HasWord(rel, "alternate");
}

}  // namespace

net::Destination LinkDestination(const std::string* rel, const std::string* as) {
  if (IsStyleSheet(rel)) return net::Destination::kStyle;
  if (HasWord(rel, "modulepreload")) return net::Destination::kModule;
  if (!HasWord(rel, "preload")) return net::Destination::kEmpty;
  if (HasWord(as, "script")) return net::Destination::kScript;
  if (HasWord(as, "style")) return net::Destination::kStyle;
  return HasWord(as, "image") ? net::Destination::kImage : net::Destination::kEmpty;
}

const script::Interface<LinkElement> LinkElement::kInterface(
    "HTMLLinkElement", &HtmlElement::kInterface, [](script::Members& members) {
      Reflect(members,
              "href:url rel relList=rel:tokens sizes:tokens as media type hreflang disabled:bool "
              "integrity "
              "crossOrigin:nullable referrerPolicy");
      DeclareSheetAttribute(members);
    });

LinkElement::LinkElement(const dom::ElementInit& init) : HtmlElement(init) {
  RequestPostConnectionSteps();
}

void LinkElement::AttributeChanged(dom::Atom name, const std::string* old_value,
                                   const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  const bool changed = !old_value || !value || *old_value != *value;
  if (changed && (name == "href"_atom || name == "rel"_atom || name == "disabled"_atom)) Update();
}

void LinkElement::Update() {
  if (const std::shared_ptr<SheetLoad> load = load_.lock()) load->Cancel();
  const std::string* rel = FindAttribute("rel"_atom);
  const std::string& href = GetAttribute("href"_atom);
  const bool is_wanted = IsInActiveDocument() && !href.empty() && !HasAttribute("disabled"_atom);
  const std::optional<net::Url> url = is_wanted ? document().ResolveUrl(href) : std::nullopt;
  // The old sheet stays until a new one comes.
  if (url && IsStyleSheet(rel)) return LoadStyleSheet(*url);
  if (std::exchange(has_sheet_, false)) css::RemoveStyleSheet(*this);
  const net::Destination destination = LinkDestination(rel, FindAttribute("as"_atom));
  if (url && destination != net::Destination::kEmpty) Preload(*url, destination);
}

void LinkElement::LoadStyleSheet(const net::Url& url) {
  const auto load = std::make_shared<SheetLoad>(*this, is_being_parsed_);
  load_ = load;
  // The load keeps this element alive.
  window().Get<ResourceCache>().Fetch(
      {.url = url, .destination = net::Destination::kStyle, .initiator_type = "link"},
      [this, load](const web::Resource& resource) {
        if (load->is_over()) return;
        has_sheet_ = true;
        if (resource.ok())
          return load->Apply(resource.Text(document().facts().encoding), resource.url, true);
        // Chromium: a sheet that did not load is an empty one.
        css::SetStyleSheet(*this, "", resource.url, true, nullptr);
        load->Fail();
      });
}

void LinkElement::Preload(const net::Url& url, net::Destination destination) {
  window().Get<ResourceCache>().Preload(
      {.url = url, .destination = destination, .initiator_type = "link"},
      [self = script::Root(this)](const web::Resource& resource) {
        self->Fire(resource.ok() ? "load" : "error");
      });
}

}  // namespace html
