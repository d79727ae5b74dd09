#include "renderer_proc/css/cascade/element_style.h"

#include "renderer_proc/dom/document.h"

namespace css {

const StylePtr& NoStyle() {
  static const StylePtr none;
  return none;
}

ElementStyle& ElementStyle::Of(dom::Element& element) {
  if (!element.style_slot()) {
    auto made = std::make_unique<ElementStyle>();
    made->in_quirks_mode_ = element.document().in_quirks_mode();
    made->DidSetStyleAttribute(element.FindAttribute("style"_atom));
    element.set_style_slot(std::move(made));
  }
  return *Find(&element);
}

const StylePtr& ElementStyle::style(Pseudo pseudo) const {
  if (pseudo == Pseudo::kNone) return state.style;
  return state.pseudo_styles ? (*state.pseudo_styles)[static_cast<size_t>(pseudo) - 1] : NoStyle();
}

void ElementStyle::SetStyle(Pseudo pseudo, StylePtr style) {
  if (pseudo == Pseudo::kNone) {
    state.style = std::move(style);
    return;
  }
  if (!state.pseudo_styles)
    state.pseudo_styles = std::make_unique<decltype(State::pseudo_styles)::element_type>();
  (*state.pseudo_styles)[static_cast<size_t>(pseudo) - 1] = std::move(style);
}

DeclarationBlock& ElementStyle::EnsureInlineBlock() {
  if (!inline_block_) {
    inline_block_ =
        std::make_unique<DeclarationBlock>("", ParserContext{.in_quirks_mode = in_quirks_mode_});
  }
  return *inline_block_;
}

std::string ElementStyle::SerializeStyleAttribute() const {
  return inline_block_ ? inline_block_->Serialize() : "";
}

void ElementStyle::DidSetStyleAttribute(const std::string* value) {
  if (!value) return inline_block_.reset();
  DeclarationBlock& block = EnsureInlineBlock();
  block = {*value, block.context()};
}

}  // namespace css
