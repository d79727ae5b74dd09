#pragma once

#include <optional>
#include <string>

#include "renderer_proc/forms/form_control.h"

namespace forms {

class Output final : public FormControl {
 public:
  static const script::Interface<Output> kInterface;
  using FormControl::FormControl;

  bool IsDisabled() const override { return false; }
  void Reset() override;

 private:
  std::string DefaultValue() const { return default_value_.value_or(DescendantText()); }
  void SetDefaultValue(std::string text);
  void SetValue(std::string text);

  // Until a value is set, the default is the element's text.
  std::optional<std::string> default_value_;
};

}  // namespace forms
