#include "renderer_proc/dom/window.h"

#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/element_index.h"
#include "renderer_proc/dom/realm_state.h"
#include "script/bindings.h"

namespace dom {
namespace {

// HTML's "named access on the Window object": `<p id=note>` makes `note` a global name.
std::optional<script::Value> GetNamed(script::Object& window, const std::string& text) {
  Document& document = static_cast<Window&>(window).document();
  const Atom name = Atom::Find(text);
  const size_t count = document.ids().Count(name) + document.names().Count(name);
  if (count == 0) return std::nullopt;
  if (count == 1) {
    Element* by_id = document.ids().First(name);
    return script::Value::From(by_id ? by_id : document.names().First(name));
  }
  HtmlCollection& all = HtmlCollection::Of(document, "named " + text, [name](const Element& each) {
    return each.id() == name || ExposedName(each) == name;
  });
  return all.Item(1) ? script::Value::From(all) : script::Value::From(all.Item(0));
}

std::vector<std::string> SupportedNames(script::Object& window) {
  const Document& document = static_cast<Window&>(window).document();
  std::vector<std::string> names;
  document.ids().AppendKeys(names);
  document.names().AppendKeys(names);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace

const script::Interface<Window> Window::kInterface(
    "Window", &GlobalScope::kInterface, [](script::Members& members) {
      members.OnGlobalObject();
      members.Attribute("window", [](Window& self) { return &self; });
      members.Attribute("document", &Window::document);
      members.Named({.names = SupportedNames, .get = GetNamed, .enumerable = false});
    });

Window::Window(web::Agent& agent, std::string url, base::TimePoint time_origin)
    : GlobalScope(agent, std::move(url), time_origin), state_(std::make_unique<RealmState>()) {
  state_->html_elements[Atom()] = MakeElement<HtmlElement>;
  state_->svg_elements[Atom()] = MakeElement<SvgElement>;
  document_ = &Document::Create(*this);
  document_->is_active_ = true;
  document_->url_ = net::Url::Parse(this->url()).value_or(net::Url());
}

Window::~Window() = default;

std::string Window::base_url() const { return document_->base_url().href(); }

void Window::RegisterElement(Atom local_name, ElementMaker make) {
  state_->html_elements[local_name] = make;
}

void Window::Trace(script::Tracer& tracer) const {
  GlobalScope::Trace(tracer);
  tracer.Visit(document_);
}

}  // namespace dom
