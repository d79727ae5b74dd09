#pragma once

#include "base/time.h"

namespace dom {
class Document;
}

// What the rendering task sees of animations.
namespace animation {

// Web Animations, "update animations and send events". Call it in every main frame, before the
// animation frame callbacks. Returns whether some event had been waiting since before this frame.
bool UpdateAnimationsAndSendEvents(dom::Document& document, base::TimePoint frame_time);

// Call it after the frame's last style update. Animations made since the last frame start now, and
// the next main frame is asked for if the main thread will have work: an event to send, or a
// property that the compositor cannot animate.
void StartPendingAnimations(dom::Document& document);

}  // namespace animation
