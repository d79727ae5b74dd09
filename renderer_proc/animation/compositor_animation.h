#pragma once

#include <memory>

#include "base/time.h"
#include "renderer_proc/css/transform.h"

namespace dom {
class Document;
class Element;
}  // namespace dom

namespace animation {

// All the running animations of one element's transform and opacity, as an immutable value that
// needs nothing of the main thread.
class CompositorAnimation {
 public:
  virtual ~CompositorAnimation() = default;

  // `translate`, `rotate` and `scale` count as the transform.
  virtual bool animates_transform() const = 0;
  virtual bool animates_opacity() const = 0;

  // What ComputedStyle::TransformMatrix would give at that moment, the origin included.
  virtual css::Matrix TransformAt(base::TimePoint time, float width, float height) const = 0;
  virtual float OpacityAt(base::TimePoint time) const = 0;

  // From then on nothing changes. base::kNever for an endless animation.
  virtual base::TimePoint end() const = 0;
};

// Null if there is none, and the same pointer until something changes. It is worth asking only if
// the style's `animating()` says so. A change is reported as one of style, that needs kComposite.
std::shared_ptr<const CompositorAnimation> CompositorAnimationOf(const dom::Element& element);

}  // namespace animation
