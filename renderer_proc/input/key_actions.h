#pragma once

#include "renderer_proc/dom/element.h"
#include "renderer_proc/input/keys.h"

// What the browser does with a key that no listener cancelled. Each returns whether it used it up.
namespace input {

struct KeyStroke {
  dom::Element& target;
  const Key& key;
  web::Event& event;
};

bool RunKeyDownAction(const KeyStroke& stroke);
bool RunKeyPressAction(const KeyStroke& stroke);
bool RunKeyUpAction(const KeyStroke& stroke);

}  // namespace input
