#pragma once

#include <array>
#include <memory>
#include <vector>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/declarations.h"
#include "renderer_proc/css/selectors/matcher.h"
#include "renderer_proc/dom/element.h"

namespace css {

struct Targets;

constexpr std::array kPseudoElements = {Pseudo::kBefore, Pseudo::kAfter, Pseudo::kMarker,
                                        Pseudo::kPlaceholder};

// All that style keeps on an element.
class ElementStyle : public dom::StyleSlot {
 public:
  // Null if the element has never needed one.
  static ElementStyle* Find(const dom::Element* element) {
    return element ? static_cast<ElementStyle*>(element->style_slot()) : nullptr;
  }
  static ElementStyle& Of(dom::Element& element);

  // What the next update must do here and below.
  struct Work {
    bool is_dirty = false;
    // Script has set an independent property in `style`, which needs no cascade.
    bool has_independent_change = false;
    // Whether the parent counts this element in its `queued_children`.
    bool is_queued = false;
    uint32_t queued_children = 0;
    // If there is just one, the update goes straight to it, past any number of siblings.
    dom::Element* last_queued_child = nullptr;
    // Elements below that are dirty too. Finding them waits for the update.
    std::vector<const Targets*> targets;
  };

  // What is forgotten when the element leaves the document.
  struct State {
    StylePtr style;
    std::unique_ptr<std::array<StylePtr, kPseudoElements.size()>> pseudo_styles;
    Work work;
    uint8_t dependencies = 0;
    // A child has `inherit` for a property that is not inherited by default.
    bool is_inherited_from = false;
    bool uses_attr = false;
    // Each declaration of its `style` attribute wins, and means just what it says.
    bool inline_style_wins = false;
    // It or a pseudo-element has, or may get, a transition or an animation.
    bool is_animated = false;
  };
  State state;

  const StylePtr& style(Pseudo pseudo) const;
  void SetStyle(Pseudo pseudo, StylePtr style);
  // Whether its children have styles.
  bool shows_children() const { return state.style && state.style->display() != Display::kNone; }
  bool DependsOn(Dependency what) const {
    return (state.dependencies & static_cast<uint8_t>(what)) != 0;
  }

  // The `style` attribute's. Null if there is none.
  const DeclarationBlock* inline_block() const { return inline_block_.get(); }
  DeclarationBlock& EnsureInlineBlock();
  // `element.style`, once script has asked for it.
  script::Object* inline_wrapper = nullptr;
  // The Animator's.
  script::Object* animations = nullptr;

  void Trace(script::Tracer& tracer) const override { tracer.Visit(inline_wrapper, animations); }
  std::string SerializeStyleAttribute() const override;
  void DidSetStyleAttribute(const std::string* value) override;

 private:
  std::unique_ptr<DeclarationBlock> inline_block_;
  bool in_quirks_mode_ = false;
};

// What StyleOf gives where there is no style.
const StylePtr& NoStyle();

}  // namespace css
