#include "renderer_proc/html/location.h"

#include "base/strings.h"
#include "net/percent_encoding.h"
#include "renderer_proc/html/navigation.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "renderer_proc/html/session_history.h"
#include "renderer_proc/html/url_parts.h"

namespace html {

void Navigate(dom::Window& window, const net::Url& url, bool replace) {
  if (url.scheme() == "javascript") {
    const std::string code = net::PercentDecode(url.href().substr(url.protocol().size()));
    window.loop().QueueTask(loop::TaskSource::kNetworking, "javascript: URL", [&window, code] {
      window.RunClassicScript({code, window.url()});
    });
  } else if (url.fragment() && url.WithoutFragment() == window.document().url().WithoutFragment()) {
    SessionHistory::Of(window).NavigateToFragment(url, replace);
  } else if (url.IsHttp()) {
    // A page that is left before it has loaded leaves no entry in the history.
    replace |= url == window.document().url() ||
               window.document().facts().ready_state != dom::Document::ReadyState::kComplete;
    PageLifecycle::Current().Leave(replace ? proto::NAVIGATION_REPLACE : proto::NAVIGATION_PUSH,
                                   url.href());
  } else {
    window.Warn(
        base::StrCat("The page would now be left for ", url.href(), ". browsersim stays on it."));
  }
}

const script::Interface<Location> Location::kInterface("Location", nullptr, Declare);

void Location::Declare(script::Members& members) {
  const auto href = [](Location& self) { return self.window_.document().url().href(); };
  members.Attribute("href", href, &Location::Assign);
  members.Method("toString", href);
  members.Method("assign", &Location::Assign);
  members.Method("replace",
                 [](Location& self, std::string_view url) { self.NavigateTo(url, true); });
  members.Method("reload",
                 [](Location&) { PageLifecycle::Current().Leave(proto::NAVIGATION_RELOAD); });
  DeclareUrlParts<Location>(
      members, [](Location& self) { return std::optional(self.window_.document().url()); },
      [](Location& self, const net::Url& url) {
        const net::Url& current = self.window_.document().url();
        if (url.WithoutFragment() != current.WithoutFragment()) return Navigate(self.window_, url);
        // An empty `hash` is the empty fragment, and setting the same one again does nothing.
        if (url.hash() != current.hash())
          self.Assign(url.fragment() ? url.href() : url.href() + '#');
      });
}

void Location::NavigateTo(std::string_view text, bool replace) {
  const std::optional<net::Url> url = window_.document().ResolveUrl(text);
  if (!url)
    throw script::DomException("SyntaxError", base::StrCat("'", text, "' is not a valid URL."));
  Navigate(window_, *url, replace);
}

}  // namespace html
