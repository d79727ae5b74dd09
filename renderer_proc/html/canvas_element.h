#pragma once

#include <string>

#include "renderer_proc/dom/element.h"

namespace html {

// What a canvas is drawn with. paint/ makes one for getContext.
class CanvasContext : public script::Object {
 public:
  // `width` or `height` was set, which clears the canvas even when the size is the same.
  virtual void Reset() = 0;
};

// <canvas>. Tree observers get DidChangeContent when its size is set.
class CanvasElement : public dom::HtmlElement {
 public:
  static const script::Interface<CanvasElement> kInterface;
  using HtmlElement::HtmlElement;

  int width() const;
  int height() const;

  CanvasContext* context() const { return context_; }
  void set_context(CanvasContext& context) { context_ = &context; }

  void Trace(script::Tracer& tracer) const override;

 protected:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;

 private:
  CanvasContext* context_ = nullptr;
};

}  // namespace html
