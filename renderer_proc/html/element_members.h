#pragma once

#include "renderer_proc/dom/element.h"

namespace html {

// Adds what HTML gives to all elements: `title`, `hidden`, `dataset`, `onclick`, ARIA and so on.
void InstallElementMembers();

// The setter of innerText, which takes null as empty. Line breaks become <br> elements.
void SetInnerText(dom::HtmlElement& element, const script::Value& text);

}  // namespace html
