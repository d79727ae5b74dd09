#pragma once

#include <string>

namespace animation {

class Animation;

// These are dispatched in the next frame, before its animation frame callbacks.

// `finish`, `cancel` or `remove`, at the animation.
void QueuePlaybackEvent(Animation& animation, const char* type);
// `transitionend`, `animationstart` and their kin, at the element. `name` is that of the property
// or of the keyframes.
void QueueCssEvent(Animation& animation, const std::string& type, const std::string& name,
                   double elapsed_ms);

void ExposeEvents();

}  // namespace animation
