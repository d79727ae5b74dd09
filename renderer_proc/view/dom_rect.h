#pragma once

#include <vector>

#include "renderer_proc/layout/geometry.h"
#include "script/object.h"

// Geometry Interfaces. A width or a height may be negative.
namespace view {

class DomRectReadOnly : public script::Object {
 public:
  static const script::Interface<DomRectReadOnly> kInterface;
  explicit DomRectReadOnly(const layout::RectF& rect) : rect(rect) {}

  layout::RectF rect;
};

class DomRect : public DomRectReadOnly {
 public:
  static const script::Interface<DomRect> kInterface;
  using DomRectReadOnly::DomRectReadOnly;
};

class DomRectList : public script::Object {
 public:
  static const script::Interface<DomRectList> kInterface;
  explicit DomRectList(const std::vector<layout::RectF>& rects);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(rects_); }

 private:
  static void Declare(script::Members& members);
  std::vector<DomRect*> rects_;
};

// Chromium computes what script sees in single precision.
layout::RectF ForScript(const layout::RectF& rect);

}  // namespace view
