#include "renderer_proc/page.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/animation/install.h"
#include "renderer_proc/css/install.h"
#include "renderer_proc/dom/install.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/install.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/install.h"
#include "renderer_proc/html/navigation.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "renderer_proc/input/install.h"
#include "renderer_proc/plugins/embed_element.h"
#include "renderer_proc/rendering/install.h"
#include "renderer_proc/view/install.h"
#include "renderer_proc/web/install.h"
#include "renderer_proc/web/storage/storage.h"
#include "renderer_proc/web/timing/install.h"

namespace renderer {

void OpenPage(web::Agent& agent, uint32_t page, const proto::Navigate& navigation,
              compositor::Compositor& compositor, threads::EventTriggerThread& event_trigger,
              plugins::Switchboard& switchboard) {
  auto& window = script::NewGlobal<dom::Window>(agent, navigation.url(),
                                                base::FromWire(navigation.start_time()));
  const std::vector<std::string> targets(navigation.target_selectors().begin(),
                                         navigation.target_selectors().end());

  window.Attach<html::PageLifecycle>(window, navigation);

  // From the lowest layer to the highest, as each may add to the interfaces of those before it.
  web::InstallSharedApis(window);
  web::InstallWindowApis(window);
  web::InstallStorage(window);
  dom::Install(window);
  css::Install(window);
  html::Install(window);
  forms::Install(window);
  animation::Install(window);
  view::Install(window);
  input::Install(window, event_trigger, targets);
  plugins::Install(window, switchboard);
  rendering::Install(window, compositor, page, targets);

  if (navigation.kind() == proto::NAVIGATION_RELOAD) web::SetNavigationType(window, "reload");
  if (navigation.kind() == proto::NAVIGATION_TRAVERSE)
    web::SetNavigationType(window, "back_forward");
  html::DocumentLoader::Of(window).will_report_load = [&window] {
    rendering::WillFireLoad(window);
  };
  html::LoadDocument(window);
}

}  // namespace renderer
