#pragma once

namespace view {

// The step that runs the observers is in rendering_steps.h.
void ExposeIntersectionObserver();

}  // namespace view
