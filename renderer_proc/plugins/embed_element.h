#pragma once

namespace dom {
class Window;
}

namespace plugins {

class Switchboard;

// Gives the page <embed>, which runs a plugin when its type is browsersim's.
void Install(dom::Window& window, Switchboard& switchboard);

}  // namespace plugins
