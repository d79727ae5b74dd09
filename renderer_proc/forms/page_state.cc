#include "renderer_proc/forms/page_state.h"

#include "renderer_proc/dom/window.h"

namespace forms {

PageState& PageState::Of(const dom::Node& node) { return node.window().Get<PageState>(); }

void PageState::FireInNextFrame(dom::Element& target, web::Event& event) {
  frame_events_.push_back({target, event});
  scope_.loop().RequestFrame();
}

void PageState::FireFrameEvents() {
  for (const FrameEvent& each : std::exchange(frame_events_, {})) each.target->Fire(*each.event);
}

}  // namespace forms
