#pragma once

#include "renderer_proc/forms/text_control.h"

namespace forms {

class TextArea final : public TextControl {
 public:
  static const script::Interface<TextArea> kInterface;
  explicit TextArea(const dom::ElementInit& init) : TextControl(init) { UpdateStates(); }

  void Reset() override;
  void DidFinishParsing() override { ChildrenChanged(); }

 private:
  void AddProblems(Problems& problems) const override;
  void ChildrenChanged() override;
};

}  // namespace forms
