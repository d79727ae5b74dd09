#pragma once

#include "renderer_proc/dom/element.h"

namespace html {

// element.dataset: the attribute `data-user-id` as the property `userId`.
class Dataset : public script::Object {
 public:
  static const script::Interface<Dataset> kInterface;
  static Dataset& Of(dom::Element& element);

  explicit Dataset(dom::Element& element) : element_(element) {}
  dom::Element& element() const { return element_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(element_); }

 private:
  dom::Element& element_;
};

}  // namespace html
