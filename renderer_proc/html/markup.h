#pragma once

namespace html {

// Between text and trees: innerHTML, outerHTML, insertAdjacentHTML, DOMParser, XMLSerializer.
void InstallMarkup();

}  // namespace html
