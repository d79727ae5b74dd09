#pragma once

#include <string>

namespace dom {
class HtmlElement;
}

namespace view {

// HTML, "the innerText getter": the text as it is rendered.
std::string InnerText(dom::HtmlElement& element);

}  // namespace view
