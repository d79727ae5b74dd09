#include "renderer_proc/forms/options_collection.h"

#include "script/bindings.h"

namespace forms {

const script::Interface<OptionsCollection> OptionsCollection::kInterface(
    "HTMLOptionsCollection", &dom::HtmlCollection::kInterface, [](script::Members& members) {
      using Options = OptionsCollection;
      members.Indexed(&Options::Length, &Options::Item);
      members.Attribute("length", &Options::Length,
                        [](Options& self, uint32_t length) { self.select_.SetLength(length); });
      members.Attribute(
          "selectedIndex", [](Options& self) { return self.select_.selected_index(); },
          [](Options& self, int index) { self.select_.SetSelectedIndex(index); });
      members.Method("add", [](Options& self, dom::HtmlElement& element,
                               const std::optional<script::Value>& before) {
        self.select_.Add(element, before);
      });
      members.Method("remove", [](Options& self, int index) { self.select_.RemoveOption(index); });
    });

std::vector<Option*> SelectedOptions::Find() const {
  std::vector<Option*> options = select_.Options();
  std::erase_if(options, [](const Option* option) { return !option->selected(); });
  return options;
}

dom::Element* SelectedOptions::Item(size_t index) {
  const std::vector<Option*> options = Find();
  return index < options.size() ? options[index] : nullptr;
}

}  // namespace forms
