#pragma once

#include "renderer_proc/dom/window.h"

namespace html {

// Registers and exposes the elements that need no class of their own, HTML's and SVG's.
void InstallPlainElements(dom::Window& window);

// Registers and exposes one such interface, for names parted by spaces.
void InstallPlainElement(dom::Window& window, const script::Interface<dom::HtmlElement>& interface,
                         std::string_view names);

extern const script::Interface<dom::HtmlElement> kUnknownElementInterface;

}  // namespace html
