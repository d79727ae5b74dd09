#include "renderer_proc/paint/install.h"

#include <functional>

#include "absl/strings/escaping.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/paint/canvas/canvas_path.h"
#include "renderer_proc/paint/canvas/context.h"
#include "renderer_proc/paint/canvas/image_data.h"
#include "renderer_proc/paint/hit_test.h"
#include "renderer_proc/paint/svg_image.h"
#include "renderer_proc/web/events/event_path.h"
#include "script/bindings.h"

namespace paint {
namespace {

Point FinitePoint(float x, float y) {
  if (!canvas::AreFinite(x, y)) throw script::TypeError("The provided double value is non-finite.");
  return {x, y};
}

void DeclareHitTests(script::Members& members) {
  members.Method("elementFromPoint", [](dom::Document& self, float x, float y) {
    const std::vector<dom::Element*> found =
        ElementsAt(self, FinitePoint(x, y), "elementFromPoint");
    return found.empty() ? nullptr : web::Retarget(found.front(), self);
  });
  members.Method("elementsFromPoint", [](dom::Document& self, float x, float y) {
    std::vector<dom::Element*> found = ElementsAt(self, FinitePoint(x, y), "elementsFromPoint");
    std::erase_if(found, std::mem_fn(&dom::Element::containing_shadow_host));
    return found;
  });
}

void DeclareCanvas(script::Members& members) {
  members.Method("getContext", [](html::CanvasElement& self, const std::string& kind) {
    return kind == "2d" ? &canvas::Context::Of(self) : nullptr;
  });
  members.Method("toDataURL", [](html::CanvasElement& self) {
    const std::string png = canvas::Context::Of(self).ToPng();
    return png.empty() ? "data:," : "data:image/png;base64," + absl::Base64Escape(png);
  });
}

}  // namespace

void Install(dom::Window& /*window*/) {
  image::Image::SetSvgDecoder(DecodeSvg);
  script::Extend(dom::Document::kInterface, DeclareHitTests);
  script::Extend(html::CanvasElement::kInterface, DeclareCanvas);
  script::Expose(canvas::Context::kInterface, canvas::CanvasGradient::kInterface,
                 canvas::CanvasPattern::kInterface, canvas::Path2D::kInterface,
                 canvas::ImageData::kInterface);
}

}  // namespace paint
