#pragma once

#include <string>

#include "renderer_proc/dom/element.h"

namespace forms {

class Select;

class Option final : public dom::HtmlElement {
 public:
  static const script::Interface<Option> kInterface;
  using HtmlElement::HtmlElement;

  // The <select> that lists it. May be null.
  Select* select() const;
  std::string Text() const;
  std::string Label() const;
  std::string Value() const;
  bool IsDisabled() const;

  // HTML's "selectedness". These two leave the other options alone.
  bool selected() const { return HasState(dom::State::kChecked); }
  void SetSelectedness(bool selected) { SetState(dom::State::kChecked, selected); }
  // Once dirty, selectedness no longer follows the attribute.
  void set_dirty(bool dirty) { is_dirty_ = dirty; }

  dom::Element* FormOwner() const override;

 private:
  void SetSelected(bool selected);
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void ChildrenChanged() override;
  void DidConnect() override { SetState(dom::State::kDisabled, IsDisabled()); }

  bool is_dirty_ = false;
};

class OptionGroup final : public dom::HtmlElement {
 public:
  static const script::Interface<OptionGroup> kInterface;
  using HtmlElement::HtmlElement;

 private:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void ChildrenChanged() override;
};

}  // namespace forms
