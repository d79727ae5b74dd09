#include "renderer_proc/input/focusable.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/details.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/forms/radio_group.h"
#include "renderer_proc/html/reflect.h"

namespace input {
namespace {

std::optional<int> GivenTabIndex(const dom::Element* element) {
  return element ? html::ParseInteger(element->GetAttribute("tabindex"_atom)) : std::nullopt;
}

bool IsFocusableByNature(const dom::Element& element) {
  const std::string* editable = element.FindAttribute("contenteditable"_atom);
  return element.Is("input"_atom) || element.Is("button"_atom) || element.Is("select"_atom) ||
         element.Is("textarea"_atom) || IsLink(element) || forms::IsSummaryOfDetails(element) ||
         (editable && *editable != "false");
}

bool IsInClosedDetails(const dom::Element& element) {
  for (const dom::Element* each = &element; const dom::Element* parent = each->parent_element();
       each = parent) {
    if (parent->Is("details"_atom) && !parent->HasAttribute("open"_atom) &&
        !forms::IsSummaryOfDetails(*each)) {
      return true;
    }
  }
  return false;
}

// Tab treats a group of radio buttons as one stop: the checked one, if there is one.
bool IsSkippedRadio(const dom::Element& element, const dom::Node* start) {
  const forms::InputElement* radio = forms::AsInput(&element, forms::InputType::kRadio);
  if (!radio) return false;
  return std::ranges::any_of(forms::RadioGroupOf(*radio), [&](const forms::InputElement* other) {
    return other != radio && (other == start || other->checked());
  });
}

// Positive indices come first, in their order, and then the rest. Ties go by tree order.
using TabPlace = std::pair<int, size_t>;
TabPlace PlaceOf(const dom::Node& node, size_t tree_position) {
  const int index = GivenTabIndex(dom::AsElement(&node)).value_or(0);
  return {index > 0 ? index : std::numeric_limits<int>::max(), tree_position};
}

}  // namespace

bool IsLink(const dom::Element& element) {
  return (element.Is("a"_atom) || element.Is("area"_atom)) && element.HasAttribute("href"_atom);
}

bool IsInert(const dom::Element& element) {
  const std::vector<dom::Element*>& dialogs = forms::PageState::Of(element).modal_dialogs;
  for (const dom::Element* each = &element; each; each = dom::FlatParentElement(*each)) {
    if (each->HasAttribute("inert"_atom)) return true;
    if (!dialogs.empty() && each == dialogs.back()) return false;
  }
  return !dialogs.empty();
}

bool IsFocusable(const dom::Element& element, std::string_view forced_by) {
  if (!element.IsInActiveDocument() || element.HasState(dom::State::kDisabled)) return false;
  if (!IsFocusableByNature(element) && !GivenTabIndex(&element) && !element.Is("dialog"_atom)) {
    return false;
  }
  if (IsInert(element) || IsInClosedDetails(element)) return false;
  css::UpdateStyle(element.document(), forced_by);
  const css::StylePtr& style = css::StyleOf(element);
  return style && style->display() != css::Display::kNone &&
         style->visibility() == css::Visibility::kVisible;
}

int TabIndexOf(const dom::Element& element) {
  const bool is_stop = IsFocusableByNature(element) || element.Is("a"_atom);
  return GivenTabIndex(&element).value_or(is_stop ? 0 : -1);
}

dom::Element* NextInTabOrder(dom::Document& document, const dom::Node* start, bool backward) {
  std::vector<std::pair<TabPlace, dom::Element*>> stops;
  std::optional<TabPlace> from;
  size_t position = 0;
  for (dom::Node& node : dom::FlatInclusiveDescendants(document)) {
    dom::Element* element = dom::AsElement(&node);
    ++position;
    if (&node == start) {
      from = PlaceOf(node, position);
    } else if (element && TabIndexOf(*element) >= 0) {
      stops.emplace_back(PlaceOf(node, position), element);
    }
  }
  std::ranges::sort(stops);
  if (backward) std::ranges::reverse(stops);
  for (const auto& [place, element] : stops) {
    const bool is_ahead = !from || (backward ? place < *from : place > *from);
    if (is_ahead && IsFocusable(*element) && !IsSkippedRadio(*element, start)) return element;
  }
  return nullptr;
}

}  // namespace input
