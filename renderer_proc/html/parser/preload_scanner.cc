#include "renderer_proc/html/parser/preload_scanner.h"

#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/link_element.h"
#include "renderer_proc/html/resource_cache.h"
#include "renderer_proc/html/script_element.h"

namespace html {
namespace {

struct Wanted {
  const std::string* url = nullptr;
  web::ResourceRequest request;
};

Wanted WhatIsWantedBy(const Token& tag) {
  const auto has = [&](dom::Atom name) { return tag.FindAttribute(name) != nullptr; };
  if (tag.IsStartOf("script"_atom)) {
    const ScriptType type = ScriptTypeOf(tag.FindAttribute("type"_atom));
    if (type != ScriptType::kModule && (type != ScriptType::kClassic || has("nomodule"_atom)))
      return {};
    return {tag.FindAttribute("src"_atom),
            ScriptRequest({}, type, has("async"_atom) || has("defer"_atom))};
  }
  if (tag.IsStartOf("img"_atom)) {
    return {tag.FindAttribute("src"_atom),
            {.destination = net::Destination::kImage, .initiator_type = "img"}};
  }
  if (tag.IsStartOf("link"_atom) && !has("disabled"_atom)) {
    const net::Destination destination =
        LinkDestination(tag.FindAttribute("rel"_atom), tag.FindAttribute("as"_atom));
    if (destination == net::Destination::kEmpty) return {};
    return {tag.FindAttribute("href"_atom), {.destination = destination, .initiator_type = "link"}};
  }
  return {};
}

}  // namespace

void ScanForPreloads(dom::Window& window, std::span<const Token> tokens) {
  const net::Url& page = window.document().url();
  std::optional<net::Url> base;
  size_t depth_in_template = 0;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::kEndTag && depth_in_template > 0) --depth_in_template;
    if (token.kind != Token::Kind::kStartTag) continue;
    if (depth_in_template > 0 || token.IsStartOf("template"_atom)) {
      ++depth_in_template;
    } else if (const std::string* href = token.FindAttribute("href"_atom);
               href && !base && token.IsStartOf("base"_atom)) {
      base = page.Resolve(*href);
    } else if (auto [text, request] = WhatIsWantedBy(token); text && !text->empty()) {
      const std::optional<net::Url> url = (base ? *base : page).Resolve(*text);
      if (!url || !url->IsHttp()) continue;
      request.url = *url;
      window.Get<ResourceCache>().Preload(std::move(request));
    }
  }
}

}  // namespace html
