#include "renderer_proc/web/url/url_object.h"

#include "script/bindings.h"

namespace web {
namespace {

using net::Url;
using Base = std::optional<std::string>;

std::optional<Url> Parse(const std::string& text, const Base& base) {
  if (!base) return Url::Parse(text);
  const std::optional<Url> parsed_base = Url::Parse(*base);
  return parsed_base ? parsed_base->Resolve(text) : std::nullopt;
}

Url ParseOrThrow(const std::string& text, const Base& base) {
  if (std::optional<Url> url = Parse(text, base)) return std::move(*url);
  throw script::TypeError(base && !Url::Parse(*base) ? "Invalid base URL" : "Invalid URL");
}

void DeclarePart(script::Members& members, const char* name,
                 std::function<std::string(const Url&)> get, void (Url::*set)(std::string_view)) {
  members.Attribute(
      name, [get = std::move(get)](UrlObject& self) { return get(self.url()); },
      [set](UrlObject& self, const std::string& value) {
        Url url = self.url();
        (url.*set)(value);
        self.set_url(std::move(url));
      });
}

void Declare(script::Members& members) {
  members.Constructor([](const std::string& text, const Base& base) -> UrlObject& {
    return script::New<UrlObject>(ParseOrThrow(text, base));
  });
  members.Static("canParse", [](const std::string& text, const Base& base) {
    return Parse(text, base).has_value();
  });
  members.Static("parse", [](const std::string& text, const Base& base) {
    std::optional<Url> url = Parse(text, base);
    return url ? &script::New<UrlObject>(std::move(*url)) : nullptr;
  });
  members.Attribute("origin", [](UrlObject& self) { return self.url().origin(); });
  DeclarePart(members, "protocol", &Url::protocol, &Url::SetProtocol);
  DeclarePart(members, "username", &Url::username, &Url::SetUsername);
  DeclarePart(members, "password", &Url::password, &Url::SetPassword);
  DeclarePart(members, "host", &Url::host, &Url::SetHost);
  DeclarePart(members, "hostname", &Url::hostname, &Url::SetHostname);
  DeclarePart(members, "port", &Url::port, &Url::SetPort);
  DeclarePart(members, "pathname", &Url::pathname, &Url::SetPathname);
  DeclarePart(members, "search", &Url::search, &Url::SetSearch);
  members.Attribute("searchParams", &UrlObject::search_params);
  DeclarePart(members, "hash", &Url::hash, &Url::SetHash);
  auto href = [](UrlObject& self) { return self.url().href(); };
  members.Attribute("href", href, [](UrlObject& self, const std::string& text) {
    self.set_url(ParseOrThrow(text, std::nullopt));
  });
  members.Method("toJSON", href);
  members.Method("toString", href);
}

}  // namespace

const script::Interface<UrlObject> UrlObject::kInterface("URL", nullptr, Declare);

const Url& UrlObject::url() {
  if (std::exchange(query_is_stale_, false)) url_.SetSearch(search_params_->Serialize());
  return url_;
}

void UrlObject::set_url(Url url) {
  url_ = std::move(url);
  query_is_stale_ = false;
  if (search_params_) search_params_->Parse(url_.search());
}

UrlSearchParams& UrlObject::search_params() {
  if (!search_params_) search_params_ = &script::New<UrlSearchParams>(*this);
  return *search_params_;
}

void UrlObject::Trace(script::Tracer& tracer) const { tracer.Visit(search_params_); }

}  // namespace web
