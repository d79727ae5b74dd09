#include "renderer_proc/html/canvas_element.h"

#include "renderer_proc/html/reflect.h"

namespace html {
namespace {

constexpr int kDefaultWidth = 300;
constexpr int kDefaultHeight = 150;

int SizeFrom(const std::string& attribute, int fallback) {
  const std::optional<int> size = ParseInteger(attribute);
  return size && *size >= 0 ? *size : fallback;
}

}  // namespace

const script::Interface<CanvasElement> CanvasElement::kInterface(
    "HTMLCanvasElement", &HtmlElement::kInterface,
    [](script::Members& members) { Reflect(members, "width:unsigned(300) height:unsigned(150)"); });

int CanvasElement::width() const { return SizeFrom(GetAttribute("width"_atom), kDefaultWidth); }
int CanvasElement::height() const { return SizeFrom(GetAttribute("height"_atom), kDefaultHeight); }

void CanvasElement::AttributeChanged(dom::Atom name, const std::string* old_value,
                                     const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name != "width"_atom && name != "height"_atom) return;
  if (context_) context_->Reset();
  NotifyContentChanged();
}

void CanvasElement::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(context_);
}

}  // namespace html
