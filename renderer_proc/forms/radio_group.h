#pragma once

#include <string>
#include <vector>

// HTML's "radio button group": the buttons of one tree that have the same form and name.
namespace forms {

class InputElement;

// With the button itself, in no particular order.
std::vector<InputElement*> RadioGroupOf(const InputElement& radio);
InputElement* CheckedRadioInGroupOf(const InputElement& radio);

// Keeps the page's index right. An empty name stands for no entry.
void MoveInRadioIndex(InputElement& radio, const std::string& old_name, const std::string& name);

}  // namespace forms
