#pragma once

#include <cstdint>
#include <optional>

namespace dom {
class Element;
}

namespace layout {
struct Box;
}

// The page keeps a place for a plugin's picture, and the GPU process puts it there. So the renderer
// never has the pixels, and they move while its main thread is stuck.
namespace paint {

// Has the box of an <embed> show what that process draws. With zero it is grey, and with nothing
// it is empty again.
void EmbedPlugin(dom::Element& element, std::optional<uint32_t> process);

std::optional<uint32_t> PluginOf(const layout::Box& box);

}  // namespace paint
