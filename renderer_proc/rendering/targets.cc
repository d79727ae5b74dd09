#include "renderer_proc/rendering/targets.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/css/queries.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/view/rendering_steps.h"

namespace rendering {
namespace {

using Target = proto::Targets::Target;

Target Locate(dom::Document& document, const std::string& selector) {
  Target target;
  try {
    const dom::Element* element = css::QuerySelector(document, selector);
    if (!element) return target;
    const std::optional<view::Position> center = view::CenterOf(*element);
    target.set_state(center ? Target::FOUND : Target::NOT_RENDERED);
    target.set_x(static_cast<float>(center.value_or(view::Position()).x));
    target.set_y(static_cast<float>(center.value_or(view::Position()).y));
  } catch (const script::Exception&) {
    target.set_state(Target::BAD_SELECTOR);
  }
  return target;
}

}  // namespace

void Targets::Report() {
  if (selectors_.empty()) return;
  layout::LayoutTree::Current().Update();
  proto::RendererToBrowser message;
  for (const std::string& selector : selectors_) {
    *message.mutable_targets()->add_targets() = Locate(window_.document(), selector);
  }
  std::string content = message.SerializeAsString();
  if (content == last_sent_) return;
  last_sent_ = std::move(content);
  window_.services().browser.Send("where the actions aim", message);
}

}  // namespace rendering
