#include "renderer_proc/view/inner_text.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/layout/paragraph.h"
#include "renderer_proc/view/element_geometry.h"

namespace view {
namespace {

using layout::Box;
using layout::BoxKind;

// Whether another cell follows in the row, or another row in the table.
bool IsFollowed(const Box& box) {
  if (box.parent->children.back() != &box) return true;
  return box.kind == BoxKind::kTableRow &&
         std::ranges::any_of(std::ranges::find(box.parent->parent->children, box.parent) + 1,
                             box.parent->parent->children.end(), [](const Box* section) {
                               return section->kind == BoxKind::kTableSection &&
                                      !section->children.empty();
                             });
}

// The "rendered text collection steps". Spaces and line breaks wait until text follows them.
class Collector {
 public:
  std::string Take() { return std::move(text_); }

  void Enter(const dom::Node& node) {
    const Box* box = node.layout_box();
    if (!box || box->style->visibility() != css::Visibility::kVisible) return;
    if (box->kind == BoxKind::kText) return AddText(*box);
    if (box->kind == BoxKind::kLineBreak && box->role != layout::Role::kWordBreak) {
      return AddSeparator('\n');
    }
    if (box->is_inline_level && box->has_rect()) {
      if (has_space_) Add(" ");
      is_line_start_ = true;
    }
    RequireBreaksAround(*box);
    if (box->role == layout::Role::kDropDown) AddOptions(node);
  }

  void Leave(const dom::Node& node) {
    const Box* box = node.layout_box();
    if (!box || !box->has_rect() || box->style->visibility() != css::Visibility::kVisible) return;
    if (box->is_inline_level) has_space_ = is_line_start_ = false;
    RequireBreaksAround(*box);
    const bool is_row = box->kind == BoxKind::kTableRow;
    if ((is_row || box->parent->kind == BoxKind::kTableRow) && IsFollowed(*box)) {
      AddSeparator(is_row ? '\n' : '\t');
    }
  }

 private:
  void RequireBreaks(int count) {
    breaks_ = std::max(breaks_, count);
    has_space_ = false;
    is_line_start_ = true;
  }

  void RequireBreaksAround(const Box& box) {
    const bool is_table_part = box.kind == BoxKind::kTableRow ||
                               box.kind == BoxKind::kTableSection ||
                               box.parent->kind == BoxKind::kTableRow;
    if (dom::IsHtmlElement(box.node, "p"_atom)) {
      RequireBreaks(2);
    } else if (!box.is_inline_level && !is_table_part) {
      RequireBreaks(1);
    }
  }

  void Add(std::string_view text) {
    if (!text_.empty()) text_.append(breaks_, '\n');
    text_ += text;
    breaks_ = 0;
    has_space_ = is_line_start_ = false;
  }

  void AddSeparator(char separator) {
    Add({&separator, 1});
    is_line_start_ = true;
  }

  void AddText(const Box& box) {
    const bool collapses = layout::CollapsesSpaces(*box.style);
    const bool keeps_breaks =
        box.style->white_space_collapse() != css::WhiteSpaceCollapse::kCollapse;
    for (const char byte : layout::TransformText(
             box.text(), *box.style, has_space_ || is_line_start_ ? "" : std::string_view(text_))) {
      if (byte == '\n' && keeps_breaks) {
        AddSeparator(byte);
      } else if (collapses && base::kWhitespace.find(byte) != std::string_view::npos) {
        has_space_ = !is_line_start_;
      } else {
        if (has_space_) Add(" ");
        Add({&byte, 1});
      }
    }
  }

  void AddOptions(const dom::Node& select) {
    for (const dom::Element& option : dom::DescendantElements(select)) {
      if (!option.Is("option"_atom)) continue;
      RequireBreaks(1);
      Add(base::Trim(option.DescendantText()));
      RequireBreaks(1);
    }
  }

  std::string text_;
  int breaks_ = 0;
  bool has_space_ = false;
  bool is_line_start_ = true;
};

}  // namespace

std::string InnerText(dom::HtmlElement& element) {
  if (!ForceBox(element, "innerText")) {
    const css::StylePtr& style = css::StyleOf(element);
    if (!style || style->display() != css::Display::kContents) return element.DescendantText();
  }
  Collector collector;
  for (const dom::Node* node = element.first_child(); node;) {
    collector.Enter(*node);
    if (node->first_child()) {
      node = node->first_child();
      continue;
    }
    collector.Leave(*node);
    while (!node->next_sibling() && node->parent() != &element)
      collector.Leave(*(node = node->parent()));
    node = node->next_sibling();
  }
  return collector.Take();
}

}  // namespace view
