#pragma once

#include <string>

#include "renderer_proc/forms/text_control.h"
#include "renderer_proc/input/keys.h"

// Keys in a text field. Each edit comes between a `beforeinput`, which may cancel it, and an
// `input`.
namespace input {

// Moves the caret, or deletes. Returns false if the key is none of those.
bool RunEditingKey(forms::TextControl& field, const Key& key);
void TypeText(forms::TextControl& field, const std::string& text);
// Only a <textarea> takes the line break. Returns false if a listener cancelled it.
bool TypeLineBreak(forms::TextControl& field);

// What a double click selects.
forms::Selection WordAt(std::string_view text, size_t offset);

}  // namespace input
