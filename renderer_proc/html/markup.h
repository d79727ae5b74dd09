#pragma once

namespace html {

// Between text and trees: innerHTML, outerHTML, insertAdjacentHTML, DOMParser.
void InstallMarkup();

}  // namespace html
