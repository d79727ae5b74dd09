#include "renderer_proc/html/install.h"

#include "renderer_proc/html/canvas_element.h"
#include "renderer_proc/html/custom_elements.h"
#include "renderer_proc/html/document_members.h"
#include "renderer_proc/html/element_members.h"
#include "renderer_proc/html/element_table.h"
#include "renderer_proc/html/image_element.h"
#include "renderer_proc/html/link_element.h"
#include "renderer_proc/html/markup.h"
#include "renderer_proc/html/resource_cache.h"
#include "renderer_proc/html/script_element.h"
#include "renderer_proc/html/small_elements.h"
#include "renderer_proc/html/style_element.h"
#include "renderer_proc/html/table_elements.h"
#include "renderer_proc/html/window_members.h"
#include "renderer_proc/web/modules/module_map.h"
#include "renderer_proc/web/navigator/navigator.h"
#include "script/bindings.h"

namespace html {
namespace {

template <typename T>
void InstallElement(dom::Window& window, dom::Atom name) {
  script::Expose(T::kInterface);
  window.RegisterElement(name, dom::MakeElement<T>);
}

}  // namespace

void Install(dom::Window& window) {
  web::InstallNavigator(web::GlobalKind::kWindow);
  InstallWindowMembers();
  InstallDocumentMembers();
  InstallElementMembers();
  InstallMarkup();

  InstallPlainElements(window);
  InstallSmallElements(window);
  InstallTableElements(window);
  InstallStyleElements(window);
  InstallCustomElements(window);
  InstallElement<ScriptElement>(window, "script"_atom);
  InstallElement<LinkElement>(window, "link"_atom);
  InstallElement<ImageElement>(window, "img"_atom);
  InstallElement<CanvasElement>(window, "canvas"_atom);
  script::ExposeInterface(ImageElement::kInterface, "Image");

  // A page's modules may have been preloaded.
  window.Get<web::ModuleMap>().fetch = [&window](const std::string& url,
                                                 web::ModuleMap::Fetched done) {
    const net::Url parsed = net::Url::Parse(url).value_or(net::Url());
    window.Get<ResourceCache>().Fetch(ScriptRequest(parsed, ScriptType::kModule, false),
                                      std::move(done));
  };
}

}  // namespace html
