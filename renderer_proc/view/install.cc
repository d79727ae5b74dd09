#include "renderer_proc/view/install.h"

#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/element_members.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/view/dom_matrix.h"
#include "renderer_proc/view/dom_rect.h"
#include "renderer_proc/view/element_geometry.h"
#include "renderer_proc/view/inner_text.h"
#include "renderer_proc/view/intersection_observer.h"
#include "renderer_proc/view/range_geometry.h"
#include "renderer_proc/view/resize_observer.h"
#include "renderer_proc/view/scroll_members.h"
#include "script/bindings.h"

namespace view {
namespace {

// Simplified: the window has no frame and fills the screen, and a CSS pixel is a real one.
class Screen : public script::Object {
 public:
  static const script::Interface<Screen> kInterface;
};

int ViewportWidth() { return layout::LayoutTree::Current().viewport().rect.width.Round(); }
int ViewportHeight() { return layout::LayoutTree::Current().viewport().rect.height.Round(); }

const script::Interface<Screen> Screen::kInterface("Screen", nullptr, [](script::Members& members) {
  for (const char* name : {"width", "availWidth"}) {
    members.Attribute(name, [](Screen&) { return ViewportWidth(); });
  }
  for (const char* name : {"height", "availHeight"}) {
    members.Attribute(name, [](Screen&) { return ViewportHeight(); });
  }
  constexpr int kBitsPerPixel = 24;
  for (const char* name : {"colorDepth", "pixelDepth"}) {
    members.Attribute(name, [](Screen&) { return kBitsPerPixel; });
  }
});

void DeclareWindowSize(script::Members& members) {
  for (const char* name : {"innerWidth", "outerWidth"}) {
    members.Attribute(name, [](dom::Window&) { return ViewportWidth(); });
  }
  for (const char* name : {"innerHeight", "outerHeight"}) {
    members.Attribute(name, [](dom::Window&) { return ViewportHeight(); });
  }
  for (const char* name : {"screenX", "screenY", "screenLeft", "screenTop"}) {
    members.Attribute(name, [](dom::Window&) { return 0; });
  }
  members.Attribute("devicePixelRatio", [](dom::Window&) { return 1; });
  members.Lazy("screen", []() -> Screen& { return script::New<Screen>(); });
}

}  // namespace

void Install(dom::Window& window) {
  window.Get<layout::LayoutTree>();
  css::HooksOf(window.document()).used_box = UsedBoxOf;
  html::DocumentLoader::Of(window).scroll_to_fragment = ScrollToFragment;

  script::ExtendGlobal(DeclareWindowSize);
  script::ExtendGlobal(DeclareWindowScrolling);
  script::Extend(dom::Element::kInterface, DeclareElementGeometry);
  script::Extend(dom::Element::kInterface, DeclareElementScrolling);
  script::Extend(dom::HtmlElement::kInterface, [](script::Members& members) {
    DeclareOffsets(members);
    members.Attribute("innerText", InnerText, html::SetInnerText);
  });
  script::Extend(dom::Range::kInterface, DeclareRangeGeometry);
  script::Extend(dom::Document::kInterface, [](script::Members& members) {
    members.Attribute("scrollingElement", ScrollingElement);
  });
  script::Expose(Screen::kInterface, DomRectReadOnly::kInterface, DomRect::kInterface,
                 DomRectList::kInterface);
  ExposeMatrices();
  ExposeResizeObserver();
  ExposeIntersectionObserver();
}

}  // namespace view
