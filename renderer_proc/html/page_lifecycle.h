#pragma once

#include <string>

#include "proto/renderer.pb.h"
#include "renderer_proc/dom/window.h"

namespace html {

// How a page came, whether it is seen, and how it goes. The browser process decides each of those;
// this is the page's side.
class PageLifecycle : public script::Object {
 public:
  static PageLifecycle& Current() { return *dom::Window::Current().Find<PageLifecycle>(); }

  // Attach it before the page has any API.
  PageLifecycle(dom::Window& window, const proto::Navigate& arrival);

  const proto::Navigate& arrival() const { return arrival_; }

  // HTML, "update the visibility state".
  void SetHidden(bool is_hidden);

  // Asks the browser to take the tab elsewhere. The page runs on until it is told to unload.
  void Leave(proto::NavigationKind kind, const std::string& url = "", int delta = 0);
  // HTML, "unload a document". No task runs after this one.
  void Unload();

 private:
  void FireBeforeUnload();

  dom::Window& window_;
  proto::Navigate arrival_;
  bool has_fired_before_unload_ = false;
  // Its listeners may not start another navigation.
  bool is_unloading_ = false;
};

}  // namespace html
