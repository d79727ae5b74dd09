#pragma once

#include <string>
#include <vector>

namespace dom {
class Element;
class Node;
}  // namespace dom

// Selectors as script uses them. Each throws a SyntaxError if they are invalid.
namespace css {

dom::Element* QuerySelector(dom::Node& root, const std::string& selectors);
std::vector<dom::Node*> QuerySelectorAll(dom::Node& root, const std::string& selectors);
bool Matches(dom::Element& element, const std::string& selectors);
dom::Element* Closest(dom::Element& element, const std::string& selectors);

}  // namespace css
