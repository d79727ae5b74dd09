#include "renderer_proc/paint/plugin_box.h"

#include "renderer_proc/dom/element.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/page_painter.h"

namespace paint {
namespace {

struct PluginBoxes : script::Object {
  struct Entry {
    script::Weak<dom::Element> element;
    uint32_t process = 0;
  };
  explicit PluginBoxes(web::GlobalScope& /*scope*/) {}

  std::vector<Entry> entries;
};

}  // namespace

void EmbedPlugin(dom::Element& element, std::optional<uint32_t> process) {
  std::vector<PluginBoxes::Entry>& entries = element.window().Get<PluginBoxes>().entries;
  std::erase_if(entries, [&element](const PluginBoxes::Entry& entry) {
    return !entry.element.get() || entry.element.get() == &element;
  });
  if (process) entries.push_back({script::Weak<dom::Element>(element), *process});
  element.window().Get<PagePainter>().Invalidate();
}

std::optional<uint32_t> PluginOf(const layout::Box& box) {
  if (box.role != layout::Role::kEmbedded) return std::nullopt;
  for (const auto& [element, process] : box.element()->window().Get<PluginBoxes>().entries) {
    if (element.get() == box.element()) return process;
  }
  return std::nullopt;
}

}  // namespace paint
