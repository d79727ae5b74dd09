#include "renderer_proc/web/navigator/navigator.h"

#include "net/message.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/fetch.h"
#include "renderer_proc/web/fetch/load.h"
#include "script/bindings.h"

namespace web {
namespace {

// Fixed, so that a page that starts a worker for each core runs the same on every machine.
constexpr int kCores = 4;

template <typename T>
void DeclareFact(script::Members& members, const char* name, T value) {
  members.Attribute(name, [value](script::Object&) { return value; });
}

void DeclareShared(script::Members& members) {
  // HTML fixes the first three, for old scripts that test them.
  DeclareFact<std::string_view>(members, "appCodeName", "Mozilla");
  DeclareFact<std::string_view>(members, "appName", "Netscape");
  DeclareFact<std::string_view>(members, "product", "Gecko");
  DeclareFact(members, "userAgent", net::kUserAgent);
  DeclareFact(members, "appVersion", net::kUserAgent.substr(net::kUserAgent.find('/') + 1));
  DeclareFact<std::string_view>(members, "platform", "Linux x86_64");
  DeclareFact<std::string_view>(members, "language", "en-US");
  DeclareFact(members, "languages", std::vector<std::string>{"en-US"});
  DeclareFact(members, "onLine", true);
  DeclareFact(members, "hardwareConcurrency", kCores);
}

const script::Interface<script::Object> kWorkerNavigator("WorkerNavigator",
                                                         &script::Object::kInterface,
                                                         DeclareShared);
void DeclareForWindow(script::Members& members) {
  DeclareShared(members);
  DeclareFact<std::string_view>(members, "vendor", "");
  DeclareFact(members, "cookieEnabled", false);
  DeclareFact(members, "maxTouchPoints", 0);
  members.Function("sendBeacon", SendBeacon);
}

class Navigator : public script::Object {};

bool IsSecureContext(GlobalScope& scope) {
  const net::Url url = net::Url::Parse(UrlOf(scope).origin()).value_or(net::Url());
  const std::string host = url.hostname();
  return url.scheme() == "https" || host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

}  // namespace

const script::Interface<script::Object> kNavigatorInterface("Navigator",
                                                            &script::Object::kInterface,
                                                            DeclareForWindow);

void InstallNavigator(GlobalKind kind) {
  const auto& interface = kind == GlobalKind::kWindow ? kNavigatorInterface : kWorkerNavigator;
  script::Expose(interface);
  script::ExtendGlobal([&interface](script::Members& global) {
    global.Lazy("navigator", [&interface] { return &script::NewAs<Navigator>(interface); });
    global.Attribute("origin", [](GlobalScope& self) { return UrlOf(self).origin(); });
    global.Attribute("isSecureContext", IsSecureContext);
    global.Attribute("crossOriginIsolated", [](GlobalScope&) { return false; });
  });
}

}  // namespace web
