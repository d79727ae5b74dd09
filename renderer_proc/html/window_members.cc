#include "renderer_proc/html/window_members.h"

#include "base/strings.h"
#include "proto/settings.pb.h"
#include "renderer_proc/html/history_events.h"
#include "renderer_proc/html/location.h"
#include "renderer_proc/html/session_history.h"
#include "renderer_proc/web/events/handler_names.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Window;
using Text = std::optional<std::string>;

// The page's whole thread stands still until the user closes the dialog. Returns their answer.
bool ShowDialog(Window& window, std::string_view kind, const Text& message) {
  window.Warn(base::StrCat("[", kind, "] ", message.value_or("")));
  const proto::Settings::Dialog& user = window.settings().dialog();
  window.loop().BlockUntil([] { return false; },
                           window.clock().Now() + base::Duration(user.duration()));
  return user.accept();
}

void DeclareDialogs(script::Members& members) {
  members.Method("alert", [](Window& self, const Text& message) {
    ShowDialog(self, "alert",
               script::CurrentArgumentCount() > 0 ? message.value_or("undefined") : "");
  });
  members.Method("confirm", [](Window& self, const Text& message) {
    return ShowDialog(self, "confirm", message);
  });
  members.Method("prompt", [](Window& self, const Text& message, const Text& suggestion) {
    return ShowDialog(self, "prompt", message) ? Text(suggestion.value_or("")) : std::nullopt;
  });
}

// A property that turns whatever it is given into a string, to the surprise of `var name = 1`.
void DeclareString(script::Members& members, const char* name) {
  const auto text = std::make_shared<std::string>();
  members.Attribute(
      name, [text](Window&) { return *text; },
      [text](Window&, std::string value) { *text = std::move(value); });
}

// A page has no frames, and is in none.
void DeclareFrameTree(script::Members& members) {
  for (const char* name : {"top", "parent", "frames"}) {
    members.Attribute(name, [](Window& self) { return &self; });
  }
  for (const char* name : {"opener", "frameElement"}) {
    members.Attribute(name, [](Window&) { return nullptr; });
  }
  members.Attribute("length", [](Window&) { return 0; });
  members.Attribute("closed", [](Window&) { return false; });
}

void Declare(script::Members& members) {
  members.Attribute(
      "location", [](Window& self) { return &self.Get<Location>(); },
      [](Window& self, std::string_view url) { self.Get<Location>().Assign(url); });
  members.Attribute("history", SessionHistory::Of);
  DeclareString(members, "name");
  DeclareString(members, "status");
  DeclareFrameTree(members);
  DeclareDialogs(members);
  web::DeclareEventHandlers(members, web::GlobalEventHandlerTypes());
  web::DeclareEventHandlers(members, web::WindowEventHandlerTypes());
}

}  // namespace

void InstallWindowMembers() {
  script::Expose(Location::kInterface, SessionHistory::kInterface, PopStateEvent::kInterface,
                 HashChangeEvent::kInterface, PageTransitionEvent::kInterface);
  script::ExtendGlobal(Declare);
}

}  // namespace html
