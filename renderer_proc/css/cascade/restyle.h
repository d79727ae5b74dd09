#pragma once

#include <cstddef>

#include "renderer_proc/css/animator.h"
#include "renderer_proc/css/cascade/resolver.h"
#include "renderer_proc/css/styles.h"

namespace css {

struct RestyleSetup {
  Resolver& resolver;
  const Hooks& hooks;
  Animator* animator;
  // Ignores the dirty marks, and restyles every element.
  bool restyles_all;
};

// Walks down from the root along the dirty marks, and on wherever a changed style is inherited.
// Returns how many elements it computed a style for.
size_t Restyle(dom::Element& root, const RestyleSetup& setup);

// From scratch, and without animations. It also works for an element that has no style because it
// is hidden, and for a pseudo-element that does not exist.
StylePtr ComputeUnrenderedStyle(dom::Element& element, Pseudo pseudo, Resolver& resolver);

}  // namespace css
