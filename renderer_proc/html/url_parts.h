#pragma once

#include <optional>
#include <string>

#include "net/url.h"
#include "script/bindings.h"

namespace html {

// Declares `origin`, `pathname`, `hash` and the rest, for `location` and for links.
template <typename Self>
void DeclareUrlParts(script::Members& members, std::optional<net::Url> (*get_url)(Self&),
                     void (*set_url)(Self&, const net::Url&)) {
  using Url = net::Url;
  const auto getter = [get_url](std::function<std::string(const Url&)> part) {
    return [get_url, part = std::move(part)](Self& self) {
      const std::optional<Url> url = get_url(self);
      return url ? part(*url) : "";
    };
  };
  const auto declare = [&](const char* name, auto get, void (Url::*set)(std::string_view)) {
    members.Attribute(name, getter(get), [=](Self& self, std::string_view value) {
      std::optional<Url> url = get_url(self);
      if (!url) return;
      (*url.*set)(value);
      set_url(self, *url);
    });
  };
  members.Attribute("origin", getter(&Url::origin));
  declare("protocol", &Url::protocol, &Url::SetProtocol);
  declare("host", &Url::host, &Url::SetHost);
  declare("hostname", &Url::hostname, &Url::SetHostname);
  declare("port", &Url::port, &Url::SetPort);
  declare("pathname", &Url::pathname, &Url::SetPathname);
  declare("search", &Url::search, &Url::SetSearch);
  declare("hash", &Url::hash, &Url::SetHash);
}

}  // namespace html
