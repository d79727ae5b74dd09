#pragma once

namespace dom {
class Element;
}
namespace script {
class Members;
}

namespace view {

// scrollX, scrollTo and their kin.
void DeclareWindowScrolling(script::Members& members);
// scrollTop, scrollIntoView and their kin.
void DeclareElementScrolling(script::Members& members);

// For a link within the page. Null means its top.
void ScrollToFragment(dom::Element* target);

}  // namespace view
