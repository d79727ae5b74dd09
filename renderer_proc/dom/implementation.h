#pragma once

#include "renderer_proc/dom/document.h"

namespace dom {

// document.implementation, which makes documents that are never shown.
class DomImplementation : public script::Object {
 public:
  static const script::Interface<DomImplementation> kInterface;
  explicit DomImplementation(Document& document) : document_(document) {}

  Document& document() const { return document_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(document_); }

 private:
  Document& document_;
};

}  // namespace dom
